%0 = "tosa.const"() <{values = dense<[[1, -128], [0xFF, 255]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
//~ %0 = "tosa.const"() <{values = dense<"0x01020304"> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
//~ %0 = "tosa.const"() <{values = dense<"0x0000803F"> : tensor<9xf32>}> : () -> tensor<9xf32>
//~ %0 = "tosa.const"() <{values = dense<"0x0101"> : tensor<9xi1>}> : () -> tensor<9xi1>
//~ %0 = "tosa.const"() <{values = dense<[1.5e-3, 0x7F800000]> : tensor<2xf32>}> : () -> tensor<2xf32>
//~ %0 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xi8>}> : () -> tensor<2xi8>  // warning: tosa.constant.missing-data
//~ %0 = "tosa.const"() <{values = dense<256> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<1> : tensor<2xf32>}> : () -> tensor<2xf32>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<1.0> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<[1]> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<[[1], 2]> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<"0x010203"> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<"0x01g2"> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.mlir.literal
//~ %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>  // error: tosa.constant.type
//~ %0 = "tosa.const"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>  // error: tosa.read.before-1-0
%1 = "tosa.const"() <{values = dense_resource<w> : tensor<2xi8>}> : () -> tensor<2xi8>
//!short error: tosa.constant.data-length
{-# dialect_resources: {builtin: {w: "0x040000000102"}} #-}
//~short {-# dialect_resources: {builtin: {w: "0x0400000001"}} #-}
//~ {-# dialect_resources: {builtin: {w: "0x030000000102"}} #-}  // error: tosa.mlir.literal
