// args: --extensions controlflow
!v = tensor<3xi32>
!z = tensor<1xi32>
func.func @main(%flag: tensor<i1>) {
  %min = tosa.const values(dense<-2147483648> : !v) : () -> !v
  %by = tosa.const values(dense<[-3, 1, 2]> : !v) : () -> !v
//~overflow %by = tosa.const values(dense<[-3, -1, 2]> : !v) : () -> !v
  %0 = tosa.intdiv %min, %by : (!v, !v) -> !v
//!overflow error: tosa.arithmetic.overflow

  %zero = tosa.const values(dense<0> : !z) : () -> !z
  %in = tosa.const values(dense<[1, 2000000, 1]> : !v) : () -> !v
  %shift = tosa.const values(dense<[2, 30, 2]> : tensor<3xi8>) : () -> tensor<3xi8>
//~channel %shift = tosa.const values(dense<[30, 2, 30]> : tensor<3xi8>) : () -> tensor<3xi8>
  %wide = tosa.const values(dense<1> : !v) : () -> !v
  %1 = tosa.rescale %in, %wide, %shift, %zero, %zero scale32(true) rounding_mode<SINGLE_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (!v, !v, tensor<3xi8>, !z, !z) -> !v
//!channel error: tosa.rescale.scale-range
  %narrow = tosa.const values(dense<30000> : tensor<3xi16>) : () -> tensor<3xi16>
  %2 = tosa.rescale %in, %narrow, %shift, %zero, %zero scale32(false) rounding_mode<SINGLE_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (!v, tensor<3xi16>, tensor<3xi8>, !z, !z) -> !v
//!channel error: tosa.rescale.scale-range

  %true = tosa.const values(dense<true> : tensor<i1>) : () -> tensor<i1>
  "tosa.cond_if"(%flag) ({
//~always "tosa.cond_if"(%true) ({
    %d = tosa.const values(dense<1> : !z) : () -> !z
//~maybe,always %d = tosa.const values(dense<0> : !z) : () -> !z
    %3 = tosa.intdiv %d, %d : (!z, !z) -> !z
//!maybe warning: tosa.arithmetic.zero-divisor
//!always error: tosa.arithmetic.zero-divisor
//+always %4 = tensor.empty() : !z  // warning: tosa.read.unchecked
    tosa.yield
  }, {
    tosa.yield
  }) : (tensor<i1>) -> ()
  return
}
