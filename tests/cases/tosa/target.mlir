// args: --profiles pro_fp --extensions bf16
//~profile args: --profiles pro_int --extensions bf16
//~extension args: --profiles pro_fp
//~ args: --profiles none --relaxed
//~ args: --profiles pro_fp --extensions bf16,int64  // error anywhere: tosa.target.version
//~fp8 args: --extensions bf16,fp8e5m2
//~draft args: --extensions bf16,fp8e5m2 --tosa-version 1.1.draft
//~dynamic args: --extensions bf16,dynamic
//~rounding args: --profiles pro_fp --extensions bf16,int64 --tosa-version 1.1.draft
// args: --ignore tosa.graph.interface
func.func @main(%a: tensor<bf16>, %zp: tensor<1xbf16>, %s: !tosa.shape<0>, %m: tensor<1x1x1xf8E5M2>, %l: tensor<i64>) {
  %0 = tosa.abs %a : (tensor<bf16>) -> tensor<bf16>
//!profile error: tosa.target.profile
//!extension error: tosa.target.extension
//+ %1 = tosa.negate %a, %zp, %zp : (tensor<bf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<bf16>  // error: tosa.target.constant-operand error: tosa.target.constant-operand
//+dynamic %1 = tosa.negate %a, %zp, %zp : (tensor<bf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<bf16>
//+ %1 = tosa.reshape %a, %s : (tensor<bf16>, !tosa.shape<0>) -> tensor<bf16>  // error: tosa.target.shape-operand
//+fp8,draft %z = arith.constant dense<0.0> : tensor<1xf8E5M2>
//+fp8 %1 = tosa.matmul %m, %m, %z, %z : (tensor<1x1x1xf8E5M2>, tensor<1x1x1xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1xf32>  // error: tosa.target.version
//+draft %1 = tosa.matmul %m, %m, %z, %z : (tensor<1x1x1xf8E5M2>, tensor<1x1x1xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1xf32>
//+rounding %1 = tosa.arithmetic_right_shift %l, %l {round = true} : (tensor<i64>, tensor<i64>) -> tensor<i64>  // error: tosa.target.shift-rounding
  return
}
