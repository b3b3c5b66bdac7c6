!t = tensor<f32>
func.func private @helper(!t) -> !t
//~ func.func @helper(!t) -> !t  // error: tosa.structure.function
//+ func.func private @helper()  // error: tosa.structure.symbol
//+ "builtin.module"() ({^bb0(%x: !t):}) : () -> ()  // error: tosa.structure.module
//+ return  // error: tosa.structure.terminator
//+ %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16  // error: tosa.structure.arith-constant
func.func @main(%a: !t) -> !t {
//!open error: tosa.structure.terminator
  %b = call @helper(%a) : (!t) -> !t
//~ %b = call @missing(%a) : (!t) -> !t  // error: tosa.structure.call
//~ %b = call @helper(%a, %a) : (!t, !t) -> !t  // error: tosa.structure.call
//+ func.func private @inner()  // error: tosa.structure.symbol
  return %b : !t
//~open
//~ return  // error: tosa.structure.return
}
