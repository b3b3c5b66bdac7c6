//+compat args: --compat
//+flag args: --profiles pro_int
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = []>} {
//!compat error: tosa.mlir.empty-target-list
//~env module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_int], extensions = [int16]>} {
//~ module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [shape]>} {  // error: tosa.target.version
//~ module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "4k", profiles = [pro_fp], extensions = []>} {  // error: tosa.mlir.literal
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
//!env,flag error: tosa.target.profile
}
