!passed = tensor<2xf32>
//~double !passed = tensor<2xf64>
//~shape !passed = !tosa.shape<2>
//~empty !passed = tensor<0xf32>
//~rank !passed = tensor<1x1x1x1x1x1x1xf32>
func.func @main(%a: tensor<2xf32>, %passed: !passed) -> (tensor<2xf32>, !passed) {
//!double warning: tosa.graph.interface
//!shape,empty error: tosa.graph.interface
//!rank warning: tosa.level.rank
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %passed : tensor<2xf32>, !passed
}
