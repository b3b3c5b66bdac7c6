// Each operator once. The tests of the binary formats are made from this file.
// args: --tosa-version 1.1.draft --extensions fft,variable,controlflow,doubleround,mxfp,shape
!f = tensor<2x4xf32>
!i = tensor<2x4xi32>
!b = tensor<2x4xi1>
!q = tensor<2x4xi8>
!image = tensor<1x4x4x2xf32>
!weight = tensor<2x1x1x2xf32>
!volume = tensor<1x2x4x4x2xf32>
!weight3 = tensor<2x1x1x1x2xf32>
!depthwise = tensor<1x1x2x1xf32>
!cube = tensor<1x4x4xf32>
!indices = tensor<1x4xi32>
!flag = tensor<i1>
!blocks = tensor<1x2x32xf32>
tosa.variable @state = dense<0.5> : !f
func.func @main(%f: !f, %i: !i, %b: !b, %q: !q, %image: !image, %weight: !weight,
                %volume: !volume, %weight3: !weight3, %depthwise: !depthwise, %cube: !cube,
                %indices: !indices, %flag: !flag, %blocks: !blocks) -> !f {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one32 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %by = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %lookup = "tosa.const"() <{values = dense<3> : tensor<256xi8>}> : () -> tensor<256xi8>
  %ones = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %twos = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %padding = tosa.const_shape {values = dense<[0, 1, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %scale = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %origin = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %argmax = tosa.argmax %f {axis = 1 : i32, nan_mode = IGNORE} : (!f) -> tensor<2xi32>
  %avg_pool2d = tosa.avg_pool2d %image, %zero, %zero {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>} : (!image, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3x2xf32>
  %conv2d = tosa.conv2d %image, %weight, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 3, 1>} : (!image, !weight, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x5x2xf32>
  %conv3d = tosa.conv3d %volume, %weight3, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1, 2>, pad = array<i64: 1, 0, 0, 0, 0, 0>, stride = array<i64: 1, 3, 1>} : (!volume, !weight3, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x4x2xf32>
  %depthwise_conv2d = tosa.depthwise_conv2d %image, %depthwise, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 3, 1>} : (!image, !depthwise, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x5x2xf32>
  %fft2d_a, %fft2d_b = tosa.fft2d %cube, %cube {inverse = true} : (!cube, !cube) -> (!cube, !cube)
  %matmul = tosa.matmul %cube, %cube, %zero, %zero : (!cube, !cube, tensor<1xf32>, tensor<1xf32>) -> !cube
  %max_pool2d = tosa.max_pool2d %image {kernel = array<i64: 3, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>} : (!image) -> tensor<1x2x3x2xf32>
  %rfft2d_a, %rfft2d_b = tosa.rfft2d %cube : (!cube) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  %transpose_conv2d = tosa.transpose_conv2d %image, %weight, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 2, 1>} : (!image, !weight, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x5x2xf32>
  %clamp = tosa.clamp %f {max_val = 6.0 : f32, min_val = -1.0 : f32} : (!f) -> !f
  %erf = tosa.erf %f : (!f) -> !f
  %sigmoid = tosa.sigmoid %f : (!f) -> !f
  %tanh = tosa.tanh %f : (!f) -> !f
  %abs = tosa.abs %f : (!f) -> !f
  %ceil = tosa.ceil %f : (!f) -> !f
  %cos = tosa.cos %f : (!f) -> !f
  %exp = tosa.exp %f : (!f) -> !f
  %floor = tosa.floor %f : (!f) -> !f
  %log = tosa.log %f : (!f) -> !f
  %reciprocal = tosa.reciprocal %f : (!f) -> !f
  %rsqrt = tosa.rsqrt %f : (!f) -> !f
  %sin = tosa.sin %f : (!f) -> !f
  %identity = tosa.identity %f : (!f) -> !f
  %add = tosa.add %f, %f : (!f, !f) -> !f
  %sub = tosa.sub %f, %f : (!f, !f) -> !f
  %pow = tosa.pow %f, %f : (!f, !f) -> !f
  %maximum = tosa.maximum %f, %f : (!f, !f) -> !f
  %minimum = tosa.minimum %f, %f : (!f, !f) -> !f
  %arithmetic_right_shift = tosa.arithmetic_right_shift %i, %i {round = true} : (!i, !i) -> !i
  %bitwise_and = tosa.bitwise_and %i, %i : (!i, !i) -> !i
  %bitwise_or = tosa.bitwise_or %i, %i : (!i, !i) -> !i
  %bitwise_xor = tosa.bitwise_xor %i, %i : (!i, !i) -> !i
  %intdiv = tosa.intdiv %i, %i : (!i, !i) -> !i
  %logical_left_shift = tosa.logical_left_shift %i, %i : (!i, !i) -> !i
  %logical_right_shift = tosa.logical_right_shift %i, %i : (!i, !i) -> !i
  %logical_and = tosa.logical_and %b, %b : (!b, !b) -> !b
  %logical_or = tosa.logical_or %b, %b : (!b, !b) -> !b
  %logical_xor = tosa.logical_xor %b, %b : (!b, !b) -> !b
  %mul = tosa.mul %i, %i, %by : (!i, !i, tensor<1xi8>) -> !i
  %table = tosa.table %q, %lookup : (!q, tensor<256xi8>) -> !q
  %bitwise_not = tosa.bitwise_not %i : (!i) -> !i
  %clz = tosa.clz %i : (!i) -> !i
  %logical_not = tosa.logical_not %b : (!b) -> !b
  %negate = tosa.negate %f, %zero, %zero : (!f, tensor<1xf32>, tensor<1xf32>) -> !f
  %select = tosa.select %b, %f, %f : (!b, !f, !f) -> !f
  %equal = tosa.equal %f, %f : (!f, !f) -> !b
  %greater = tosa.greater %f, %f : (!f, !f) -> !b
  %greater_equal = tosa.greater_equal %f, %f : (!f, !f) -> !b
  %reduce_all = tosa.reduce_all %b {axis = 1 : i32} : (!b) -> tensor<2x1xi1>
  %reduce_any = tosa.reduce_any %b {axis = 1 : i32} : (!b) -> tensor<2x1xi1>
  %reduce_max = tosa.reduce_max %f {axis = 1 : i32} : (!f) -> tensor<2x1xf32>
  %reduce_min = tosa.reduce_min %f {axis = 1 : i32} : (!f) -> tensor<2x1xf32>
  %reduce_product = tosa.reduce_product %f {axis = 1 : i32} : (!f) -> tensor<2x1xf32>
  %reduce_sum = tosa.reduce_sum %f {axis = 1 : i32} : (!f) -> tensor<2x1xf32>
  %concat = tosa.concat %f, %f {axis = 1 : i32} : (!f, !f) -> tensor<2x8xf32>
  %pad = tosa.pad %f, %padding, %zero : (!f, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x6xf32>
  %reshape = tosa.reshape %f, %flat : (!f, !tosa.shape<1>) -> tensor<8xf32>
  %reverse = tosa.reverse %f {axis = 1 : i32} : (!f) -> !f
  %slice = tosa.slice %f, %origin, %twos : (!f, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  %tile = tosa.tile %f, %twos : (!f, !tosa.shape<2>) -> tensor<4x8xf32>
  %transpose = tosa.transpose %f {perms = array<i32: 1, 0>} : (!f) -> tensor<4x2xf32>
  %gather = tosa.gather %cube, %indices : (!cube, !indices) -> !cube
  %scatter = tosa.scatter %cube, %indices, %cube : (!cube, !indices, !cube) -> !cube
  %resize = tosa.resize %image, %scale, %origin, %origin {mode = BILINEAR} : (!image, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x4x2xf32>
  %cast = tosa.cast %f : (!f) -> !i
  %rescale = tosa.rescale %i, %one32, %by, %zero32, %zero8 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (!i, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> !q
  %custom = tosa.custom %f {domain_name = "example", implementation_attrs = "", operator_name = "quantise"} : (!f) -> !i
  %chosen = tosa.cond_if %flag (%x = %f) : !flag (!f) -> !f {
  ^bb0(%x: !f):
    tosa.yield %x : !f
  } else {
  ^bb0(%x: !f):
    tosa.yield %x : !f
  }
  %last = tosa.while_loop (%x = %flag) : (!flag) -> !flag {
    tosa.yield %x : !flag
  } do {
  ^bb0(%x: !flag):
    tosa.yield %x : !flag
  }
  tosa.variable_write @state, %f : !f
  %state = tosa.variable_read @state : !f
  %mx_a, %mx_b = tosa.cast_to_block_scaled %blocks {block_size = BLOCK_SIZE_32} : (!blocks) -> (tensor<1x2x32xf6E2M3FN>, tensor<1x2x1xf8E8M0FNU>)
  %cast_from_block_scaled = tosa.cast_from_block_scaled %mx_a, %mx_b {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf6E2M3FN>, tensor<1x2x1xf8E8M0FNU>) -> !blocks
  %matmul_t_block_scaled = tosa.matmul_t_block_scaled %mx_a, %mx_b, %mx_a, %mx_b {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf6E2M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf6E2M3FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
  %dim = tosa.dim %f {axis = 1 : i32} : (!f) -> !tosa.shape<1>
  %concat_shape = tosa.concat_shape %ones, %flat : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %slice_shape = tosa.slice_shape %twos, %zero32, %one32 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %add_shape = tosa.add_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %sub_shape = tosa.sub_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mul_shape = tosa.mul_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %max_shape = tosa.max_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %min_shape = tosa.min_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mod_shape = tosa.mod_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_ceil_shape = tosa.div_ceil_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_floor_shape = tosa.div_floor_shape %twos, %ones : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %exp2_shape = tosa.exp2_shape %twos : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_ceil_shape = tosa.log2_ceil_shape %twos : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_floor_shape = tosa.log2_floor_shape %twos : (!tosa.shape<2>) -> !tosa.shape<2>
  %apply_scale = tosa.apply_scale %i, %i, %q {rounding_mode = SINGLE_ROUND} : (!i, !i, !q) -> !i
  return %chosen : !f
}
