// One layer of an 8-bit network: convolution, requantisation to i8, and ReLU. It needs only the integer profile.
func.func @main(%image: tensor<1x8x8x1xi8>) -> tensor<1x8x8x2xi8> {
  %edges = "tosa.const"() <{values = dense<"0xFF0001FE0002FF0001FFFEFF000000010201"> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1xi8>
  %bias = "tosa.const"() <{values = dense<[4, -4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %lowest = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[33, 34]> : tensor<2xi8>}> : () -> tensor<2xi8>

  %sums = tosa.conv2d %image, %edges, %bias, %lowest, %zero8
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<1x8x8x1xi8>, tensor<2x3x3x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x8x2xi32>
      loc("edges/convolution")
  %narrow = tosa.rescale %sums, %multiplier, %shift, %zero32, %zero8
      {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<1x8x8x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x8x8x2xi8>
      loc("edges/requantise")
  %relu = tosa.clamp %narrow {max_val = 127 : i8, min_val = 0 : i8} : (tensor<1x8x8x2xi8>) -> tensor<1x8x8x2xi8>
      loc("edges/relu")
  return %relu : tensor<1x8x8x2xi8>
}
