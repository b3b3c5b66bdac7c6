// args: --extensions int4
%0 = "tosa.const"() <{values = dense<[-7, 7, 0]> : tensor<3xi4>}> : () -> tensor<3xi4>
//~ %0 = "tosa.const"() <{values = dense<[-7, 7, -8]> : tensor<3xi4>}> : () -> tensor<3xi4>  // warning: tosa.constant.int4-range
//~ %0 = "tosa.const"() <{values = dense<"0x090708"> : tensor<3xi4>}> : () -> tensor<3xi4>  // error: tosa.constant.int4-range
//~ %0 = "tosa.const"() <{values = dense<"0x090700"> : tensor<3xi4>}> : () -> tensor<3xi4>
%1 = "tosa.const"() <{values = dense_resource<packed> : tensor<3xi4>}> : () -> tensor<3xi4>
//!high,last error: tosa.constant.int4-range
{-# dialect_resources: {builtin: {packed: "0x010000007980"}} #-}
//~high {-# dialect_resources: {builtin: {packed: "0x010000008900"}} #-}
//~last {-# dialect_resources: {builtin: {packed: "0x010000007908"}} #-}
