// args: --tosa-version 1.1.draft --extensions mxfp
!data = tensor<2x3x64xf4E2M1FN>
!scale = tensor<2x3x2xf8E8M0FNU>
//~scales !scale = tensor<2x3x3xf8E8M0FNU>
//~rows !scale = tensor<2x4x2xf8E8M0FNU>
func.func @main(%a: !data, %s: !scale) {
  %0 = tosa.cast_from_block_scaled %a, %s {block_size = BLOCK_SIZE_32} : (!data, !scale) -> tensor<2x3x64xf32>
//!scales error: tosa.block-scaled.blocks
//!rows error: tosa.block-scaled.dimensions
  %1 = tosa.matmul_t_block_scaled %a, %s, %a, %s {block_size = BLOCK_SIZE_32} : (!data, !scale, !data, !scale) -> tensor<2x3x3xf32>
//!scales error: tosa.block-scaled.blocks
//!rows error: tosa.block-scaled.dimensions
  return
}
