!values = tensor<1x3x4xi8>
!indices = tensor<1x2xi32>
!rows = tensor<1x2x4xi8>
func.func @main(%v: !values) {
  %i = arith.constant dense<[[2, 0]]> : !indices
//~range %i = arith.constant dense<[[3, 0]]> : !indices
//~twice %i = arith.constant dense<1> : !indices
  %0 = tosa.gather %v, %i : (!values, !indices) -> !rows
//!range error: tosa.gather.index-range
//+ %2 = tosa.gather %v, %i : (!values, !indices) -> !values  // error: tosa.gather.dimensions
  %1 = tosa.scatter %v, %i, %0 : (!values, !indices, !rows) -> !values
//!range error: tosa.gather.index-range
//!twice error: tosa.scatter.repeated-index
  return
}
