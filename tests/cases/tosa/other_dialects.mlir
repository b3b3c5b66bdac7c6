#map = affine_map<(d0) -> (d0)>
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %n = arith.constant 1 : index
//+ %text = arith.constant "one"  // error: tosa.structure.arith-constant
//+ %unsigned = arith.constant 1 : ui8  // error: tosa.structure.arith-constant
//+ %list = arith.constant [1]  // error: tosa.structure.arith-constant
  %empty = tensor.empty() : tensor<2xf32>  // warning: tosa.read.unchecked
  %negated = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<2xf32>
  %sum = scf.for %i = %n to %n step %n iter_args(%partial = %negated) -> (tensor<2xf32>) {
    %0 = tosa.add %partial, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
//~ %0 = tosa.add %partial, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xf32>  // error: tosa.broadcast.output
//~ %0 = tosa.add %partial, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>  // error: tosa.mlir.undefined-name
    scf.yield %a : tensor<2xf32>
  }
  %copy = "tensor.cast"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
  %shift = arith.constant dense<0> : tensor<1xi8>
//~shift %shift = arith.constant dense<1> : tensor<1xi8>
  %product = tosa.mul %copy, %sum, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
//!shift error: tosa.mul.shift
  return %product : tensor<2xf32>
}
