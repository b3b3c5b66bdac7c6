#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "irvet/validator.h"
#include "tosa/read/mlir_text.h"

namespace irvet::tosa {

using Names = std::vector<std::string_view>;

inline std::string read_case(const std::string& name) {
  std::ifstream file(IRVET_SOURCE_DIR "/tests/cases/tosa/" + name, std::ios::binary);
  EXPECT_TRUE(file) << name;
  return (std::ostringstream() << file.rdbuf()).str();
}

/// The bytes of a .hex case, without its variants.
inline std::string read_hex_case(const std::string& name) {
  std::string bytes;
  std::istringstream lines(read_case(name));
  for (std::string line; std::getline(lines, line);) {
    line.resize(std::min(line.find('#'), line.size()));
    std::erase(line, ' ');
    for (std::size_t i = 0; i < line.size(); i += 2) bytes += static_cast<char>(std::stoi(line.substr(i, 2), {}, 16));
  }
  return bytes;
}

/// The draft with all its extensions, at level 8k.
inline Options everything() {
  Options options;
  options.tosa.version = TosaVersion::V1_1Draft;
  options.tosa.extensions.emplace();
  for (std::size_t i = 0; i < kTosaExtensionNames.size(); ++i)
    options.tosa.extensions->push_back(static_cast<TosaExtension>(i));
  return options;
}

inline Report check(std::string_view bytes, Format format = Format::Mlir) {
  return Validator(everything()).check(bytes, format);
}

/// The graph refers to `bytes`.
inline bool read_graph(std::string_view bytes, Format format, Graph& graph) {
  const Options options;
  Sink sink(options);
  TextFile file(bytes);
  return format == Format::Mlir ? TextReader(file, bytes, graph, sink).read()
                                : make_bytecode_reader(bytes, graph, sink)->read();
}

inline Names rules_of(const Report& report) {
  Names rules;
  for (const Diagnostic& diagnostic : report.diagnostics) rules.push_back(diagnostic.rule);
  return rules;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string whole;
  while (times-- > 0) whole += text;
  return whole;
}

}  // namespace irvet::tosa
