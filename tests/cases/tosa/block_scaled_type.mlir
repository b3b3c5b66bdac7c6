// args: --tosa-version 1.1.draft --extensions mx_common,mx_fp4e2m1
//~format args: --tosa-version 1.1.draft --extensions mx_common,mx_int8
!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
//~ !mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f32>  // error: tosa.mlir.syntax
!t = tensor<1x32x64x!mx>
!s = !tosa.shape<3>
func.func @main(%a: !t, %plain: tensor<33xf32>) {
  %0 = tosa.transpose %a perms([1, 0, 2]) : (!t) -> tensor<32x1x64x!mx>
//!format error: tosa.target.extension
//~ %0 = tosa.transpose %a perms([0, 2, 1]) : (!t) -> tensor<1x64x32x!mx>  // error: tosa.block-scaled.blocks
//+ %1 = tosa.cast %plain : (tensor<33xf32>) -> tensor<33x!mx>  // error: tosa.block-scaled.blocks
//+ %1 = tosa.abs %a : (!t) -> !t  // error: tosa.type.combination
//+ %1 = tosa.const values(dense<tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0}>> : 1.5 : f4E2M1FN>) : () -> tensor<32x!mx>
//+product %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
//+product %1 = tosa.matmul_t %a, %a, %zero, %zero : (!t, !t, tensor<1xf32>, tensor<1xf32>) -> tensor<1x32x32xf32>
//+aligned %start = tosa.const_shape values(dense<[0, 0, 32]> : tensor<3xindex>) : () -> !s
//+split %start = tosa.const_shape values(dense<[0, 0, 16]> : tensor<3xindex>) : () -> !s
//+aligned,split %size = tosa.const_shape values(dense<[1, 1, 32]> : tensor<3xindex>) : () -> !s
//+aligned %1 = tosa.slice %a, %start, %size : (!t, !s, !s) -> tensor<1x1x32x!mx>
//+split %1 = tosa.slice %a, %start, %size : (!t, !s, !s) -> tensor<1x1x32x!mx>  // error: tosa.block-scaled.blocks
  return
}
