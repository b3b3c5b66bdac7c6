!in = tensor<1x4x4x2xi8>
!zp = tensor<1xi8>
!depthwise = tensor<1x4x4x6xi32>
//~channels !depthwise = tensor<1x4x4x5xi32>
#out_pad = array<i64: 0, -1, 0, 0>
//~cut #out_pad = array<i64: 0, -2, 0, 0>
//~size #out_pad = array<i64: 0, 0, 0, 0>
func.func @main(%a: !in, %w: tensor<1x1x2x3xi8>, %v: tensor<5x2x2x2xi8>, %b: tensor<1xi32>) {
  %zp = arith.constant dense<-7> : !zp
  %0 = tosa.depthwise_conv2d %a, %w, %b, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!in, tensor<1x1x2x3xi8>, tensor<1xi32>, !zp, !zp) -> !depthwise
//!channels error: tosa.window.dimensions
  %1 = tosa.transpose_conv2d %a, %v, %b, %zp, %zp {acc_type = i32, out_pad = #out_pad, stride = array<i64: 2, 2>} : (!in, tensor<5x2x2x2xi8>, tensor<1xi32>, !zp, !zp) -> tensor<1x7x8x5xi32>
//!cut error: tosa.window.padding
//!size error: tosa.window.output-size
  return
}
