!t = tensor<2xf32>
%base = arith.constant dense<[0.0, 2.0]> : !t
//~negative %base = arith.constant dense<[1.0, -2.0]> : !t
%exponent = arith.constant dense<[1.0, -1.0]> : !t
//~zero %exponent = arith.constant dense<0.0> : !t
//~infinite %exponent = arith.constant dense<0x7F800000> : !t
%0 = tosa.pow %base, %exponent : (!t, !t) -> !t
//!negative,zero,infinite error: tosa.arithmetic.pow-domain
