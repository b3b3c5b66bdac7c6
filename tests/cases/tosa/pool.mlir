!in = tensor<1x5x4x3xi8>
!out = tensor<1x2x2x3xi8>
//~size !out = tensor<1x3x2x3xi8>
//~channels !out = tensor<1x2x2x4xi8>
//~kernel,stride8k,wrap !out = tensor<1x1x2x3xi8>
#kernel = array<i64: 3, 2>
//~zero #kernel = array<i64: 0, 2>
//~kernel #kernel = array<i64: 8193, 2>
//~stride8k,wrap #kernel = array<i64: 5, 2>
#stride = array<i64: 2, 2>
//~divide #stride = array<i64: 3, 2>
//~stride8k #stride = array<i64: 8193, 2>
//~wrap #stride = array<i64: 4294967297, 2>
#pad = array<i64: 0, 0, 0, 0>
//~padding #pad = array<i64: 0, 0, 2, 0>
//~kernel #pad = array<i64: 8188, 0, 0, 0>
func.func @main(%a: !in) {
  %0 = tosa.max_pool2d %a {kernel = #kernel, pad = #pad, stride = #stride} : (!in) -> !out
//!size error: tosa.window.output-size
//!channels error: tosa.window.dimensions
//!zero error: tosa.window.attribute-range
//!divide error: tosa.window.stride
//!padding error: tosa.window.padding
//!kernel error: tosa.level.kernel
//!stride8k error: tosa.level.stride
//!wrap error: tosa.level.whole-value
  return
}
