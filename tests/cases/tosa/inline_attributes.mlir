!t = tensor<1x2x2x1xf32>
func.func @main(%a: !t) {
  %0 = tosa.max_pool2d %a kernel([1, 1]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : (!t) -> !t
//~ %0 = tosa.max_pool2d %a kernel([1, 1]) stride([1, 1]) {pad = array<i64: 0, 0, 0, 0>} : (!t) -> !t
//~ %0 = tosa.max_pool2d %a kernel([2, 1]) stride([1, 1]) pad([0, 0, 0, 0]) : (!t) -> !t  // error: tosa.window.output-size
//~ %0 = tosa.max_pool2d %a kernel([]) stride([1, 1]) pad([0, 0, 0, 0]) : (!t) -> !t  // error: tosa.signature.attribute
  %1 = tosa.reduce_max %a axis(3) : (!t) -> !t
//~ %1 = tosa.reduce_max %a axis(4) : (!t) -> !t  // error: tosa.shape.axis
//~ %1 = tosa.reduce_max %a axis(4294967296) : (!t) -> !t  // error: tosa.mlir.literal
//~ %1 = tosa.reduce_max %a axis(3) axis(3) : (!t) -> !t  // error: tosa.mlir.redefined-name
//~ %1 = tosa.reduce_max %a axis(3) nan_mode<SKIP> : (!t) -> !t  // error: tosa.signature.attribute
//~ %1 = tosa.reduce_max %a perms([3]) : (!t) -> !t  // error: tosa.mlir.syntax
  %2 = tosa.clamp %a min_val(0.0 : f32) max_val(6.0 : f32) : (!t) -> !t
//~ %2 = tosa.clamp %a min_val(7.0 : f32) max_val(6.0 : f32) : (!t) -> !t  // error: tosa.clamp.bounds
  %3 = tosa.custom %a operator_name("relu") domain_name("test") implementation_attrs("") : (!t) -> !t
  return
}
