// args: --ignore tosa.graph.interface
func.func @main(%a: i32, %s: i8) {
  %0 = tosa.apply_scale %a, %a, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
//~ %0 = tosa.apply_scale %a, %a, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> vector<4xi32>  // error: tosa.rescale.apply-scale
  return
}
