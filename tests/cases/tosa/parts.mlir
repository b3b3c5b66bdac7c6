//+compat args: --compat
!t = tensor<2xf32>
func.func @main(%a: !t) {
  %0 = tosa.abs %a : (!t) -> !t
//~first %0 = tosa.abs %a : (!t) -> tensor<3xf32>  // error: tosa.shape.same
// -----
  return
}
// -----
//~joined // ------------
!t = tensor<2xi32>
//!compat error: tosa.mlir.redefined-name
//~joined
//~damaged !t = tensor<2x  // error anywhere: tosa.mlir.syntax
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int4]>} {
  func.func @main(%a: tensor<2xi32>) {
    %0 = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
//+first,joined %1 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xf32>  // error: tosa.target.profile
    return
  }
}
// -----
func.func @main(%a: tensor<2xf32>) {
//~joined func.func @other(%a: tensor<2xf32>) {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
//~damaged %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<3xf32>  // error: tosa.shape.same
  return
}
