// args: --extensions none
//~unlisted,fixed,narrow args: --allow-invalid-type-combinations
//~quantised args: --ignore tosa.type.element
// args: --ignore tosa.graph.interface
func.func @main(%i: tensor<i32>, %b: tensor<i8>, %u: tensor<ui8>, %q: tensor<!quant.uniform<i8:f32, 0.5>>) {
  %0 = tosa.add %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i32>
//~ %0 = tosa.add %i, %b : (tensor<i32>, tensor<i8>) -> tensor<i32>  // error: tosa.type.same-element
//~ %0 = tosa.add %b, %b : (tensor<i8>, tensor<i8>) -> tensor<i8>  // error: tosa.type.combination
//~unlisted %0 = tosa.add %b, %b : (tensor<i8>, tensor<i8>) -> tensor<i8>
//~fixed %0 = tosa.logical_not %b : (tensor<i8>) -> tensor<i8>  // error: tosa.type.argument
//~ %0 = tosa.equal %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i8>  // error: tosa.type.argument
//~ %0 = tosa.cast %u : (tensor<ui8>) -> tensor<i32>  // error: tosa.type.element
//~ %0 = tosa.cast %q : (tensor<!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<i32>  // error: tosa.type.element
//~once %0 = tosa.cast %i : (tensor<i32>) -> tensor<f64>  // error: tosa.type.element
//+once %1 = tosa.cast %0 : (tensor<f64>) -> tensor<i32>
//+narrow %shift = arith.constant dense<0> : tensor<1xi8>
//+narrow %1 = tosa.mul %i, %i, %shift : (tensor<i32>, tensor<i32>, tensor<1xi8>) -> tensor<i8>  // error: tosa.type.relation
//+quantised %zp = arith.constant dense<3> : tensor<1xi8>
//+quantised %1 = tosa.negate %q, %zp, %zp : (tensor<!quant.uniform<i8:f32, 0.5>>, tensor<1xi8>, tensor<1xi8>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}
