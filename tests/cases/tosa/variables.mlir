// args: --extensions variable
tosa.variable @state = dense<1> : tensor<2xi8>
//~ tosa.variable @state : tensor<2xi8>
//~late
//+ "tosa.variable"() <{initial_value = dense<1> : tensor<3xi8>, sym_name = "v", type = i8, var_shape = dense<2> : tensor<1xindex>}> : () -> ()  // error: tosa.variable.initial-value
//+ "tosa.variable"() <{sym_name = "v", type = i8, var_shape = dense<2> : tensor<1xi32>}> : () -> ()  // error: tosa.variable.shape
//+ tosa.variable @v : tensor<1x1x1x1x1x1x1xi8>  // error: tosa.level.rank
func.func @main(%a: tensor<3xi8>) {
  %0 = tosa.variable_read @state : tensor<2xi8>
//!late error: tosa.variable.undeclared
//+ tosa.variable_write @state, %0 : tensor<2xi8>
//+ tosa.variable_write @other, %0 : tensor<2xi8>  // error: tosa.variable.undeclared
//+ tosa.variable_write @state, %a : tensor<3xi8>  // error: tosa.variable.type
  return
}
//+late tosa.variable @state : tensor<2xi8>
