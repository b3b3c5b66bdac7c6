// A fuzz input is one line of `irvet check` flags, each as --name or --name=value, and then a module.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "irvet/options.h"

// What libFuzzer and a target give each other. driver.cpp can stand in for libFuzzer.
extern "C" {
int LLVMFuzzerInitialize(int* argc, char*** argv);
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed);
std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
}

namespace irvet::fuzz {

struct Input {
  explicit Input(std::string_view bytes)
      : flags(bytes.substr(0, bytes.find('\n'))), module(bytes.substr(std::min(flags.size() + 1, bytes.size()))) {}

  /// Flags that irvet would refuse are left out.
  Options options() const;

  std::string_view flags;
  std::string_view module;
};

}  // namespace irvet::fuzz
