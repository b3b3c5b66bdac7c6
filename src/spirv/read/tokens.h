// The tokens of SPIR-V assembly.
#pragma once

#include <string_view>

namespace irvet::spirv {

/// The token that starts at `at`: a bracket or a comma, or else everything up to whitespace or a comment outside
/// quotes.
std::string_view token_at(std::string_view text, std::size_t at);

/// Reads tokens, which are views of the text; at its end they are empty.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text), next_(after(text.substr(0, 0))), second_(after(next_)) {}

  std::string_view peek() const { return next_; }
  std::string_view take() {
    last_ = next_;
    next_ = second_;
    second_ = after(second_);
    return last_;
  }
  /// The token that was taken last.
  std::string_view last() const { return last_; }

  /// Lines do not matter: an instruction ends where the text does, or at the next `OpName` or `%name =`.
  bool at_instruction_end() const {
    if (next_.empty() || second_ == "=") return true;
    return next_.size() > 2 && next_.starts_with("Op") && next_[2] >= 'A' && next_[2] <= 'Z';
  }

 private:
  std::string_view after(std::string_view token) const;

  std::string_view text_;
  std::string_view last_;
  std::string_view next_;
  std::string_view second_;
};

}  // namespace irvet::spirv
