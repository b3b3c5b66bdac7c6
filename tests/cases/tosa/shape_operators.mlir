// args: --tosa-version 1.1.draft --extensions shape
!one = !tosa.shape<1>
!two = !tosa.shape<2>
func.func @main(%a: tensor<6xi8>) {
  %six = tosa.dim %a {axis = 0 : i32} : (tensor<6xi8>) -> !one
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !one
//~zero %two = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !one
//~wrong %two = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !one
//~ %two = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !one  // error: tosa.shape.length
  %three = tosa.div_floor_shape %six, %two : (!one, !one) -> !one
//!zero error: tosa.shape.domain
  %shape = tosa.concat_shape %three, %two : (!one, !one) -> !two
//+ %sum = tosa.add_shape %shape, %two : (!two, !one) -> !two  // error: tosa.shape.length
  %0 = tosa.reshape %a, %shape : (tensor<6xi8>, !two) -> tensor<3x2xi8>
//!wrong error: tosa.shape.computed
  %at = arith.constant dense<1> : tensor<1xi32>
  %last = tosa.slice_shape %shape, %at, %at : (!two, tensor<1xi32>, tensor<1xi32>) -> !one
//~ %last = tosa.slice_shape %two, %at, %at : (!one, tensor<1xi32>, tensor<1xi32>) -> !one  // error: tosa.shape.slice-bounds
  return
}
