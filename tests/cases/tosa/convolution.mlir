//+relation args: --allow-invalid-type-combinations
!in = tensor<1x8x8x3xf32>
!weight = tensor<4x3x3x3xf32>
//~inputs !weight = tensor<4x3x3x2xf32>
//~outputs !weight = tensor<5x3x3x3xf32>
!bias = tensor<4xf32>
//~ !bias = tensor<1xf32>
//~bias !bias = tensor<3xf32>
!out = tensor<1x4x6x4xf32>
//~size !out = tensor<1x6x6x4xf32>
#acc = f32
//~acc,relation #acc = f16
func.func @main(%a: !in, %w: !weight, %b: !bias) {
  %zp = arith.constant dense<-0.0> : tensor<1xf32>
//~zp %zp = arith.constant dense<0.5> : tensor<1xf32>
  %0 = tosa.conv2d %a, %w, %b, %zp, %zp {acc_type = #acc, dilation = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!in, !weight, !bias, tensor<1xf32>, tensor<1xf32>) -> !out
//!inputs,outputs error: tosa.window.dimensions
//!bias error: tosa.window.bias
//!size error: tosa.window.output-size
//!acc error: tosa.type.combination
//!relation error: tosa.type.relation
//!zp error: tosa.quantization.zero-point error: tosa.quantization.zero-point
  return
}
