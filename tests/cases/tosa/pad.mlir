!in = tensor<1x2x3x1xi8>
func.func @main(%a: !in, %row: tensor<2xi8>) {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 1, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
//~negative %padding = tosa.const_shape {values = dense<[0, 0, 3, -1, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %fill = arith.constant dense<5> : tensor<1xi8>
  %0 = tosa.pad %a, %padding, %fill : (!in, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x5x1xi8>
//!negative error: tosa.pad.negative
//~ %0 = tosa.pad %a, %padding, %fill : (!in, !tosa.shape<8>, tensor<1xi8>) -> !in  // error: tosa.pad.output-shape
//~ %0 = tosa.pad %row, %padding, %fill : (tensor<2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<2xi8>  // error: tosa.layout.shape-length
  return
}
