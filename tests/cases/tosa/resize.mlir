#scale = dense<[2, 1, 2, 1]> : tensor<4xindex>
//~shrink #scale = dense<[1, 16, 2, 1]> : tensor<4xindex>
//~level #scale = dense<[257, 1, 2, 1]> : tensor<4xindex>
#border = dense<1> : tensor<2xindex>
//~border #border = dense<[2, 1]> : tensor<2xindex>
!out = tensor<1x4x4x1xi8>
//~size !out = tensor<1x5x4x1xi8>
//~level !out = tensor<1x259x4x1xi8>
//~image !out = tensor<1x16384x4x1xi8>
//~batch !out = tensor<2x4x4x1xi8>
//~mode !out = tensor<1x4x4x1xi32>
func.func @main(%a: tensor<1x2x2x1xi8>) {
  %scale = tosa.const_shape {values = #scale} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = #border} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> !out
//!shrink error: tosa.resize.scale
//!level error: tosa.level.scale
//!border error: tosa.resize.offset
//!size error: tosa.resize.output-size
//!image error: tosa.resize.image-size
//!batch error: tosa.resize.dimensions
//!mode error: tosa.resize.mode-type
  return
}
