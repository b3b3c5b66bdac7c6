!row = tensor<2xi8>
//+ !row = tensor<3xi8>  // error: tosa.mlir.redefined-name
func.func @main(%a: !row) -> !row {
  %b = tosa.bitwise_not %a : (!row) -> !row
//~ %b = "tosa.bitwise_not"(%a) {note = [1, 2.0, "x", unit, {a}, @s::@t, affine_map<(d) -> (d)>]} : (!row) -> !row
//~ %b = tosa.bitwise_not %a {note = #other.thing<"a>", (i8) -> i8>} : (tensor< 2 x i8 >) -> (!row) loc(unknown)
//~ %b = tosa.bitwise_not %a : (!row) !row  // error: tosa.mlir.syntax
//~ %b = tosa.bitwise_not %a : !row  // error: tosa.mlir.syntax
//~ %b = tosa.bitwise_not %a, %a : (!row) -> !row  // error: tosa.mlir.syntax
//~ %b, %c = tosa.bitwise_not %a : (!row) -> !row  // error: tosa.mlir.syntax
//~ %b = tosa.bitwise_not %a {note = "\q"} : (!row) -> !row  // error: tosa.mlir.syntax
//~ %b = tosa.bitwise_nut %a : (!row) -> !row  // error: tosa.read.unknown-operator
//~ %b = tosa.bitwise_not %x : (!row) -> !row  // error: tosa.mlir.undefined-name
//~ %b = tosa.bitwise_not %a#1 : (!row) -> !row  // error: tosa.mlir.undefined-name
//~ %b = tosa.bitwise_not %a : (!column) -> !row  // error: tosa.mlir.undefined-name
//~ %b = tosa.bitwise_not %a : (!row) -> !row loc(#nowhere)  // error: tosa.mlir.undefined-name
//~ %b = tosa.bitwise_not %a {x, x} : (!row) -> !row  // error: tosa.mlir.redefined-name
//~ %b = tosa.bitwise_not %a : (tensor<2xi16>) -> !row  // error: tosa.mlir.use-type
//~ %b = tosa.bitwise_not %b : (!row) -> !row  // error: tosa.structure.order
//+ %b = tosa.bitwise_not %a : (!row) -> !row  // error: tosa.mlir.redefined-name
//+ %c:9999999 = other.op  // error: tosa.read.limit
//~three %b = tosa.bitwise_not %a (!row) -> !row  // error: tosa.mlir.syntax
//+three %c = tosa.bitwise_not %b : (!row) -> tensor<2y>  // error: tosa.mlir.syntax
//+three %d = tosa.bitwise_not %a : (!row) -> tensor<3xi8>  // error: tosa.shape.same
  return %b : !row
}
//+ void main() {}  // error: tosa.mlir.syntax
//+ "main"() : () -> ()  // error: tosa.mlir.syntax
