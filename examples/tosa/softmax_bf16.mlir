// A softmax over bfloat16 scores. The module names its own target, so it needs no flags.
!scores = tensor<4x10xbf16>
!per_row = tensor<4x1xbf16>

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]>} {
  func.func @softmax(%scores: !scores) -> !scores {
    %no_shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %greatest = tosa.reduce_max %scores {axis = 1 : i32} : (!scores) -> !per_row
    %below = tosa.sub %scores, %greatest : (!scores, !per_row) -> !scores
    %weights = tosa.exp %below : (!scores) -> !scores
    %total = tosa.reduce_sum %weights {axis = 1 : i32} : (!scores) -> !per_row
    %share = tosa.reciprocal %total : (!per_row) -> !per_row
    %result = tosa.mul %weights, %share, %no_shift : (!scores, !per_row, tensor<1xi8>) -> !scores
    return %result : !scores
  }
}
