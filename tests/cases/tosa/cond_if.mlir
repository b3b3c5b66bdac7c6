// args: --extensions controlflow
//~profile args: --extensions controlflow --profiles none
//~relaxed args: --relaxed
!c = tensor<i1>
//~condition !c = tensor<2xi1>
!t = tensor<2xi8>
func.func @main(%c: !c, %a: !t) {
  %0 = tosa.cond_if %c (%x = %a) : !c (!t) -> !t {
//!condition error: tosa.control-flow.condition
//!outside error: tosa.control-flow.isolation
//!lists error: tosa.control-flow.lists
//!blocks error: tosa.control-flow.region
//!profile error: tosa.target.control-flow-profile
  ^bb0(%x: !t):
    tosa.yield %x : !t
//!profile error: tosa.target.control-flow-profile
//~outside,relaxed tosa.yield %a : !t
//~lists tosa.yield %x, %x : !t, !t
//+blocks ^bb1: tosa.yield %x : !t
  } else {
  ^bb0(%x: !t):
    tosa.yield %x : !t
//!profile error: tosa.target.control-flow-profile
  }
  return
}
