//+deny args: --deny tosa.read.unchecked
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
//~ %0 = "onnx.Abs"(%a) : (tensor<2xf32>) -> tensor<2xf32>  // warning: tosa.read.unchecked error anywhere: tosa.read.nothing-checked
//+deny %1 = "onnx.Abs"(%a) : (tensor<2xf32>) -> tensor<2xf32>  // error: tosa.read.unchecked
//+ %1 = tfl.abs %a : tensor<2xf32>  // warning: tosa.read.unchecked
//+ %1 = tsoa.abs %a : (tensor<2xf32>) -> tensor<2xf32>  // error: tosa.read.unknown-operator
//+ %1 = tossa.abs %a : (tensor<2xf32>) -> tensor<2xf32>  // error: tosa.read.unknown-operator
//+custom,generic %1 = tensor.empty() :  // error: tosa.mlir.syntax warning: tosa.read.unchecked
//+custom %2 = tosa.abs %a : (tensor<2xf32>) -> tensor<3xf32>
//+generic %2 = "tosa.abs"(%a) : (tensor<2xf32>) -> tensor<3xf32>
  return
}
