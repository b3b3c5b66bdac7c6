!t = tensor<2xi32>
func.func @main(%x: !t) {
  %a = arith.constant dense<[2147483640, -5]> : !t
//~least %a = arith.constant dense<[0, -2147483648]> : !t
  %b = arith.constant dense<[7, 31]> : !t
//~sum %b = arith.constant dense<[8, 1]> : !t
//~zero %b = arith.constant dense<"0x0100000000000000"> : !t
//~wide %b = arith.constant dense<[1, 32]> : !t
  %0 = tosa.add %a, %b : (!t, !t) -> !t
//!sum error: tosa.arithmetic.overflow
  %1 = tosa.intdiv %x, %b : (!t, !t) -> !t
//!zero error: tosa.arithmetic.zero-divisor
  %2 = tosa.logical_left_shift %x, %b : (!t, !t) -> !t
//!wide error: tosa.arithmetic.shift-amount
  %3 = tosa.abs %a : (!t) -> !t
//!least error: tosa.arithmetic.overflow
  return
}
