// args: --extensions controlflow
!t = tensor<i32>
func.func @main(%a: !t) {
  %0 = tosa.while_loop (%x = %a) : (!t) -> !t {
//!condition error: tosa.control-flow.condition
//!lists error: tosa.control-flow.lists
//!open error: tosa.structure.terminator
    %more = tosa.greater %x, %x : (!t, !t) -> tensor<i1>
    tosa.yield %more : tensor<i1>
//~condition tosa.yield %x : !t
//~open
  } do {
  ^bb0(%x: !t):
    %half = tosa.cast %x : (!t) -> tensor<i16>
    tosa.yield %x : !t
//~lists tosa.yield %half : tensor<i16>
  }
  return
}
