// args: --tosa-version 1.1.draft
//~released args: --tosa-version 1.0
//~compat args: --tosa-version 1.1.draft --compat
func.func @main(%flag: tensor<i1>, %byte: tensor<i8>, %a: tensor<1x1x1xf32>) {
  %0 = tosa.cast %flag : (tensor<i1>) -> tensor<f32>
//!released error: tosa.target.version
//!compat error: tosa.type.combination
//~ %0 = tosa.cast %flag input_unsigned(true) : (tensor<i1>) -> tensor<f32>  // error: tosa.cast.input-unsigned
  %1 = tosa.cast %byte {input_unsigned = true} : (tensor<i8>) -> tensor<f32>
//!released error: tosa.target.version
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %2 = tosa.matmul_t %a, %a, %zero, %zero : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
//!released,compat error: tosa.target.version
  return
}
