// args: --level none
#shape = dense<[3, 2]> : tensor<2xindex>
//~count #shape = dense<[3, 3]> : tensor<2xindex>
//~open #shape = dense<[3, -1]> : tensor<2xindex>
//~uneven #shape = dense<[4, -1]> : tensor<2xindex>
//~twice #shape = dense<-1> : tensor<2xindex>
!out = tensor<3x2xi8>
//~count !out = tensor<3x3xi8>
//~other !out = tensor<2x3xi8>
//~uneven !out = tensor<4x?xi8>
func.func @main(%a: tensor<6xi8>) {
  %shape = tosa.const_shape {values = #shape} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape : (tensor<6xi8>, !tosa.shape<2>) -> !out
//!count error: tosa.reshape.element-count
//!other,twice error: tosa.reshape.shape
//!open warning: tosa.layout.placeholder
//!uneven error: tosa.reshape.open-size warning: tosa.layout.placeholder
  return
}
