// What the tests of Tint IR share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "irvet/validator.h"

namespace irvet::tint {

using Rules = std::vector<std::string_view>;

inline Rules rules_of(const Report& report) {
  Rules rules;
  rules.reserve(report.diagnostics.size());
  for (const Diagnostic& diagnostic : report.diagnostics) rules.push_back(diagnostic.rule);
  return rules;
}

inline Report check_text(std::string_view text, const Options& options = {}) {
  return Validator(options).check(text, Format::Tir);
}

inline std::string in_function(std::string_view parameters, std::string_view body) {
  return "%f = func(" + std::string(parameters) + "):void {\n$B1: {\n" + std::string(body) + "\nret\n}\n}\n";
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace irvet::tint
