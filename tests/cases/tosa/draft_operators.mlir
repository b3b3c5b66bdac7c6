// args: --tosa-version 1.1 --extensions shape,mx_common,mx_fp4e2m1,mxfp_conv
//~ args: --tosa-version 1.1.draft --extensions shape,mxfp,mxfp_conv
!image = tensor<1x4x4x2xf32>
!pooled = tensor<1x2x2x2xf32>
!one = tensor<1xf32>
!s2 = !tosa.shape<2>
!s4 = !tosa.shape<4>
!data = tensor<1x2x2x32xf4E2M1FN>
!scale = tensor<1x2x2x1xf8E8M0FNU>
!rows = tensor<1x4x32xf4E2M1FN>
!row_scale = tensor<1x4x1xf8E8M0FNU>
!table = tensor<1x4x3xf32>
!at = tensor<1x2xi32>
func.func @main(%image: !image, %data: !data, %scale: !scale, %table: !table, %given: tensor<1xi32>) {
  %zero = tosa.const values(dense<0.0> : !one) : () -> !one
  %twos = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !s2
  %ones = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !s2
  %none = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !s4
//~negative %none = tosa.const_shape values(dense<-1> : tensor<4xindex>) : () -> !s4
  tosa.assert_equal_shape %twos, %ones allow_broadcast(true) : (!s2, !s2) -> ()
//~ tosa.assert_equal_shape %twos, %ones allow_broadcast(false) : (!s2, !s2) -> ()  // error: tosa.shape.assertion
//~ tosa.assert_equal_shape %twos, %none allow_broadcast(true) : (!s2, !s4) -> ()  // error: tosa.shape.length
  %0 = tosa.max_pool2d_adaptive %image, %twos, %twos, %none nan_mode<IGNORE> : (!image, !s2, !s2, !s4) -> !pooled
//!negative error: tosa.window.attribute-range
//~ %0 = tosa.max_pool2d_adaptive %image, %ones, %twos, %none : (!image, !s2, !s2, !s4) -> !pooled  // error: tosa.window.stride error: tosa.window.stride
  %1 = tosa.avg_pool2d_adaptive %image, %zero, %zero, %ones, %ones, %none acc_type(f32) : (!image, !one, !one, !s2, !s2, !s4) -> !image
//!negative error: tosa.window.attribute-range
//~ %1 = tosa.avg_pool2d_adaptive %image, %zero, %zero, %ones, %ones, %none acc_type(f16) : (!image, !one, !one, !s2, !s2, !s4) -> !image  // error: tosa.type.combination
  %2 = tosa.conv2d_block_scaled %data, %scale, %data, %scale, %zero, %none, %ones, %ones block_size<BLOCK_SIZE_32> : (!data, !scale, !data, !scale, !one, !s4, !s2, !s2) -> tensor<1x1x1x1xf32>
//!negative error: tosa.window.attribute-range
//~ %2 = tosa.conv2d_block_scaled %data, %scale, %data, %scale, %zero, %none, %ones, %ones block_size<BLOCK_SIZE_32> : (!data, !scale, !data, !scale, !one, !s4, !s2, !s2) -> tensor<1x2x1x1xf32>  // error: tosa.window.output-size
//~ %2 = tosa.conv2d_block_scaled %data, %scale, %data, %scale, %zero, %none, %ones, %ones block_size<BLOCK_SIZE_1> : (!data, !scale, !data, !scale, !one, !s4, !s2, !s2) -> tensor<1x1x1x1xf32>  // error: tosa.block-scaled.blocks
  %flat = tosa.const_shape values(dense<[1, 4, 32]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %3:2 = tosa.reshape_block_scaled %data, %scale, %flat block_size<BLOCK_SIZE_32> : (!data, !scale, !tosa.shape<3>) -> (!rows, !row_scale)
//+ %9:2 = tosa.reshape_block_scaled %data, %scale, %flat block_size<BLOCK_SIZE_32> : (!data, !scale, !tosa.shape<3>) -> (!rows, !scale)  // error: tosa.block-scaled.dimensions
//+ %9 = tosa.reshape_block_scaled %image, %flat block_size<BLOCK_SIZE_1> : (!image, !tosa.shape<3>) -> tensor<1x4x32xf32>  // error: tosa.reshape.element-count
  %at = tosa.const values(dense<[[0, 2]]> : !at) : () -> !at
//~past %at = tosa.const values(dense<[[0, 3]]> : !at) : () -> !at
  %count = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
//~few %count = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %4:2 = tosa.row_gather_block_scaled %3#0, %3#1, %at, %count block_size<BLOCK_SIZE_32> : (!rows, !row_scale, !at, tensor<1xi32>) -> (!rows, !row_scale)
//!past error: tosa.gather.index-range
//!few error: tosa.gather.row-count
//+ %9 = tosa.row_gather_block_scaled %table, %at, %count block_size<BLOCK_SIZE_1> : (!table, !at, tensor<1xi32>) -> !table
  %5 = tosa.row_gather %table, %at, %count : (!table, !at, tensor<1xi32>) -> !table
//!past error: tosa.gather.index-range
//!few error: tosa.gather.row-count
//~ %5 = tosa.row_gather %table, %at, %given : (!table, !at, tensor<1xi32>) -> !table  // error: tosa.target.constant-operand
  %6 = tosa.matmul_t %table, %table, %zero, %zero : (!table, !table, !one, !one) -> tensor<1x4x4xf32>
//~ %6 = tosa.matmul_t %table, %table, %zero, %zero : (!table, !table, !one, !one) -> !table  // error: tosa.matmul.dimensions
  return
}
