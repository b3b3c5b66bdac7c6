!a = tensor<2x3xi8>
!b = tensor<2x4xi8>
func.func @main(%a: !a, %b: !b) {
  %0 = tosa.concat %a, %b {axis = 1 : i32} : (!a, !b) -> tensor<2x7xi8>
//~ %0 = tosa.concat %a, %b {axis = 0 : i32} : (!a, !b) -> tensor<4x3xi8>  // error: tosa.concat.inputs
//~ %0 = tosa.concat {axis = 0 : i32} : () -> !a  // error: tosa.concat.inputs
//~ %0 = tosa.concat %a, %b {axis = 1 : i32} : (!a, !b) -> tensor<2x8xi8>  // error: tosa.concat.output-shape
  %1 = tosa.transpose %a {perms = array<i32: 1, 0>} : (!a) -> tensor<3x2xi8>
//~ %1 = tosa.transpose %a {perms = array<i32: 1, 1>} : (!a) -> tensor<3x2xi8>  // error: tosa.transpose.permutation
//~ %1 = tosa.transpose %a {perms = array<i32: 1, 0>} : (!a) -> !a  // error: tosa.transpose.output-shape
  %2 = tosa.reverse %a {axis = 1 : i32} : (!a) -> !a
//~ %2 = tosa.reverse %a {axis = -1 : i32} : (!a) -> !a  // error: tosa.shape.axis
//~ %2 = tosa.reverse %a {axis = 1 : i32} : (!a) -> !b  // error: tosa.shape.preserved
  return
}
