//+preamble Compiling model.mlir  // warning: tosa.read.unchecked
// -----// IR Dump After TosaAttachTarget (tosa-attach-target) //----- //
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]>} {
  func.func private @helper()
}
//+diagnostic model.mlir:3:5: warning: this is slow  // warning: tosa.read.unchecked

// -----// IR Dump After Canonicalizer (canonicalize) ('func.func' operation: @main) //----- //
//!cut warning: tosa.log.first-broken
func.func @main(%a: tensor<2xbf16>) {
//!cut error: tosa.mlir.syntax
  %0 = tosa.abs %a : (tensor<2xbf16>) -> tensor<2xbf16>
  call @helper() : () -> ()
  return
}
//~cut

// -----// IR Dump After CSE (cse) //----- //
//!broken warning: tosa.log.first-broken
func.func @main(%a: tensor<2xbf16>) {
  %0 = tosa.abs %a : (tensor<2xbf16>) -> tensor<2xbf16>
//~broken,cut %0 = tosa.abs %a : (tensor<2xbf16>) -> tensor<3xbf16>  // error: tosa.shape.same
  return
}
