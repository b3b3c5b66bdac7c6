// args: --extensions doubleround
//~rounding args: --extensions none
!m = tensor<2xi32>
//~type,scale16 !m = tensor<2xi16>
#scale32 = true
//~scale16 #scale32 = false
#per_channel = true
//~channels #per_channel = false
#output_unsigned = false
//~unsigned #output_unsigned = true
func.func @main(%a: tensor<2xi16>) {
  %m = arith.constant dense<16384> : !m
//~negative %m = arith.constant dense<[1, -1]> : !m
  %s = arith.constant dense<[2, 62]> : tensor<2xi8>
//~shift %s = arith.constant dense<[2, 63]> : tensor<2xi8>
  %in = arith.constant dense<32768> : tensor<1xi16>
//~zp %in = arith.constant dense<1> : tensor<1xi16>
  %out = arith.constant dense<-3> : tensor<1xi8>
  %0 = tosa.rescale %a, %m, %s, %in, %out {input_unsigned = true, output_unsigned = #output_unsigned, per_channel = #per_channel, rounding_mode = DOUBLE_ROUND, scale32 = #scale32} : (tensor<2xi16>, !m, tensor<2xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
//!rounding error: tosa.target.rounding-mode
//!type error: tosa.rescale.multiplier-type
//!scale16 error: tosa.rescale.scale32
//!channels error: tosa.rescale.channels
//!unsigned error: tosa.rescale.unsigned
//!negative,shift error: tosa.rescale.scale-range
//!zp error: tosa.quantization.zero-point
  return
}
