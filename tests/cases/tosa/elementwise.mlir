!row = tensor<1x3xi32>
!column = tensor<2x1xi32>
func.func @main(%r: !row, %c: !column, %v: tensor<3xi32>, %w: tensor<1x2xi32>) {
  %0 = tosa.add %r, %c : (!row, !column) -> tensor<2x3xi32>
//~ %0 = tosa.add %r, %c : (!row, !column) -> !row  // error: tosa.broadcast.output
//~ %0 = tosa.add %r, %w : (!row, tensor<1x2xi32>) -> !row  // error: tosa.broadcast.inputs
//~ %0 = tosa.add %r, %v : (!row, tensor<3xi32>) -> !row  // error: tosa.shape.rank
//~ %0 = tosa.abs %r : (!row) -> !column  // error: tosa.shape.same
//~ %0 = tosa.identity %r : (!row) -> !column  // error: tosa.shape.preserved
  %shift = arith.constant dense<63> : tensor<1xi8>
//~shift %shift = arith.constant dense<64> : tensor<1xi8>
  %1 = tosa.mul %r, %c, %shift : (!row, !column, tensor<1xi8>) -> tensor<2x3xi32>
//!shift error: tosa.mul.shift
//~ %1 = tosa.mul %r, %c, %shift : (!row, !column, tensor<1xi8>) -> !row  // error: tosa.mul.output-shape
  return
}
