// args: --extensions fft
!a = tensor<1x2x4xf32>
!zp = tensor<1xf32>
func.func @main(%a: !a, %b: tensor<1x4x3xf32>) {
  %0 = tosa.argmax %a {axis = 1 : i32} : (!a) -> tensor<1x4xi32>
//~ %0 = tosa.argmax %a {axis = 2 : i32} : (!a) -> tensor<1x4xi32>  // error: tosa.argmax.output-shape
//~ %0 = tosa.argmax %a {axis = 3 : i32} : (!a) -> tensor<1x4xi32>  // error: tosa.shape.axis
  %1 = tosa.reduce_sum %a {axis = 2 : i32} : (!a) -> tensor<1x2x1xf32>
//~ %1 = tosa.reduce_sum %a {axis = 1 : i32} : (!a) -> tensor<1x2x1xf32>  // error: tosa.reduce.output-shape
//~ %1 = tosa.reduce_sum %a {axis = 2 : i32} : (!a) -> tensor<1x2xf32>  // error: tosa.shape.rank
  %2:2 = tosa.rfft2d %a : (!a) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
//~ %2:2 = tosa.rfft2d %a : (!a) -> (!a, !a)  // error: tosa.fft.dimensions
//~ %2:2 = tosa.fft2d %a, %a {inverse = false} : (!a, !a) -> (!a, tensor<1x2x3xf32>)  // error: tosa.fft.dimensions
//~ %2:2 = tosa.rfft2d %b : (tensor<1x4x3xf32>) -> (tensor<1x4x2xf32>, tensor<1x4x2xf32>)  // error: tosa.fft.power-of-two
  %zp = arith.constant dense<0.0> : !zp
  %3 = tosa.matmul %a, %b, %zp, %zp : (!a, tensor<1x4x3xf32>, !zp, !zp) -> tensor<1x2x3xf32>
//~ %3 = tosa.matmul %a, %a, %zp, %zp : (!a, !a, !zp, !zp) -> tensor<1x2x4xf32>  // error: tosa.matmul.dimensions
  return
}
