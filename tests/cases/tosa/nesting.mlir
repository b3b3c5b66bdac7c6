// args: --extensions controlflow
//~none args: --extensions controlflow --level none
!b = tensor<i1>
func.func @main(%c0: !b) {
  %r0 = tosa.cond_if %c0 (%x = %c0) : !b (!b) -> !b { ^bb0(%c1: !b):
    %r1 = tosa.cond_if %c1 (%x = %c1) : !b (!b) -> !b { ^bb0(%c2: !b):
      %r2 = tosa.cond_if %c2 (%x = %c2) : !b (!b) -> !b { ^bb0(%c3: !b):
        %r3 = tosa.cond_if %c3 (%x = %c3) : !b (!b) -> !b { ^bb0(%c4: !b):
          %r4 = tosa.cond_if %c4 (%x = %c4) : !b (!b) -> !b { ^bb0(%c5: !b):
            %r5 = tosa.cond_if %c5 (%x = %c5) : !b (!b) -> !b { ^bb0(%c6: !b):
//+deep %r6 = tosa.cond_if %c6 (%x = %c6) : !b (!b) -> !b { ^bb0(%c7: !b): tosa.yield %c7 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }  // error: tosa.level.nesting
//+none %r6 = tosa.cond_if %c6 (%x = %c6) : !b (!b) -> !b { ^bb0(%c7: !b): tosa.yield %c7 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
            tosa.yield %c6 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
          tosa.yield %c5 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
        tosa.yield %c4 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
      tosa.yield %c3 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
    tosa.yield %c2 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
  tosa.yield %c1 : !b } else { ^bb0(%e: !b): tosa.yield %e : !b }
  return
}
