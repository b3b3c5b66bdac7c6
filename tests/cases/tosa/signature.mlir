// args: --ignore tosa.graph.interface
!image = tensor<1x2x2x1xf32>
func.func @main(%a: !image, %row: tensor<2xf32>, %none: tensor<0xf32>, %number: f32) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image) -> !image
//~ %0 = tosa.max_pool2d %row {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2xf32>) -> !image  // error: tosa.signature.rank
//~ %0 = tosa.max_pool2d %a {kernel = array<i64: 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image) -> !image  // error: tosa.signature.attribute
  %1 = tosa.reduce_max %row {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
//~ %1 = tosa.reduce_max %row {axis = 0 : i32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<1xf32>
//~ %1 = tosa.reduce_max %row {axis = 0 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<2xf32>) -> tensor<1xf32>
//~ %1 = tosa.reduce_max %row {axis = 0 : i32, nan_mode = SKIP} : (tensor<2xf32>) -> tensor<1xf32>  // error: tosa.signature.attribute
//~ %1 = tosa.reduce_max %row {axis = 0} : (tensor<2xf32>) -> tensor<1xf32>  // error: tosa.signature.attribute
//~ %1 = tosa.reduce_max %row : (tensor<2xf32>) -> tensor<1xf32>  // error: tosa.signature.missing-attribute
//+ %2 = tosa.add %a : (!image) -> !image  // error: tosa.signature.count
//+ %2 = tosa.abs %number : (f32) -> f32  // error: tosa.signature.kind
//+ %2 = tosa.abs %none : (tensor<0xf32>) -> tensor<0xf32>  // error: tosa.signature.empty-tensor
//+ %2 = tosa.reshape %a {new_shape = array<i64: 4>} : (!image) -> tensor<4xf32>  // error: tosa.read.before-1-0
//+ %2 = tosa.negate %a : (!image) -> !image  // error: tosa.read.before-1-0
//+ %2 = tosa.matmul %a, %a : (!image, !image) -> !image  // error: tosa.read.before-1-0
//+ %2 = tosa.pad %a, %row, %row : (!image, tensor<2xf32>, tensor<2xf32>) -> !image  // error: tosa.read.before-1-0
//+ %2 = "tosa.abs"(%a) <{fast = true}> : (!image) -> !image  // error: tosa.mlir.unknown-property
//+ %2 = "tosa.maximum"(%a, %a) <{nan_mod = "IGNORE"}> : (!image, !image) -> !image  // warning: tosa.mlir.unknown-property
//+ %2 = "tosa.abs"(%a) {fast = true} : (!image) -> !image
  return
}
