!s = !tosa.shape<1>
func.func @main(%a: tensor<6xi8>) {
  %start = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !s
//~past %start = tosa.const_shape {values = dense<5> : tensor<1xindex>} : () -> !s
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !s
//~zero %two = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !s
//~open %two = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !s
  %0 = tosa.slice %a, %start, %two : (tensor<6xi8>, !s, !s) -> tensor<2xi8>
//!past,zero error: tosa.slice.bounds
//!open error: tosa.layout.placeholder
//~ %0 = tosa.slice %a, %start, %two : (tensor<6xi8>, !s, !s) -> tensor<1xi8>  // error: tosa.slice.output-shape
  %1 = tosa.tile %a, %two : (tensor<6xi8>, !s) -> tensor<12xi8>
//!zero error: tosa.tile.multiples
//!open error: tosa.layout.placeholder
//~ %1 = tosa.tile %a, %two : (tensor<6xi8>, !s) -> tensor<6xi8>  // error: tosa.tile.output-shape
  return
}
