!b = tensor<2xi8>
!h = tensor<2xf16>
func.func @main(%b: !b, %h: !h) {
  %0 = tosa.clamp %b {min_val = -128 : i8, max_val = 127 : i8} : (!b) -> !b
//~ %0 = tosa.clamp %b {min_val = 0 : i8, max_val = 255 : i8} : (!b) -> !b  // error: tosa.clamp.bounds
//~ %0 = tosa.clamp %b {min_val = 0 : i32, max_val = 6 : i32} : (!b) -> !b  // error: tosa.clamp.bound-type
//~ %0 = tosa.clamp %h {min_val = 1.0001 : f16, max_val = 1.0 : f16} : (!h) -> !h
//~ %0 = tosa.clamp %h {min_val = 1.001 : f16, max_val = 1.0 : f16} : (!h) -> !h  // error: tosa.clamp.bounds
//~ %0 = tosa.clamp %h {min_val = 0.0 : f16, max_val = 0x7E00 : f16} : (!h) -> !h  // error: tosa.clamp.bounds
  %table = arith.constant dense<0> : tensor<256xi8>
  %1 = tosa.table %b, %table : (!b, tensor<256xi8>) -> !b
//~short %short = arith.constant dense<0> : tensor<255xi8>
//+short %1 = tosa.table %b, %short : (!b, tensor<255xi8>) -> !b  // error: tosa.table.length
  return
}
