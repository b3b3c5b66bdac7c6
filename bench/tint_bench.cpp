// How fast Tint IR is read and checked: `tint_bench [benchmark flags] [FILE.tir...]`. Without files, on generated text.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "irvet/validator.h"

namespace {

/// Functions that load, branch, do arithmetic, call and store, in about the mix of a real shader.
std::string generate(int functions) {
  std::ostringstream text;
  text << "$B1: {  # root\n  %data:ptr<storage, array<vec4<f32>>, read_write> = var undef @binding_point(0, 0)\n}\n\n";
  for (int f = 0; f < functions; ++f) {
    const auto v = [&](int index) { return "%" + std::to_string(10 * f + index); };
    const auto block = [&](int index) { return "$B" + std::to_string(2 * f + index); };
    text << "%step" << f << " = func(%index" << f << ":u32):f32 {\n  " << block(2) << ": {\n"
         << "    " << v(1) << ":ptr<storage, vec4<f32>, read_write> = access %data, %index" << f << "\n"
         << "    " << v(2) << ":vec4<f32> = load " << v(1) << "\n"
         << "    " << v(3) << ":vec3<f32> = swizzle " << v(2) << ", xyz\n"
         << "    " << v(4) << ":f32 = dot " << v(3) << ", vec3<f32>(0.25f, 0.625f, 0.125f)\n"
         << "    " << v(5) << ":bool = gt " << v(4) << ", 0.5f\n"
         << "    if " << v(5) << " [t: " << block(3) << "] {  # if_" << f + 1 << "\n"
         << "      " << block(3) << ": {  # true\n"
         << "        " << v(6) << ":f32 = " << (f == 0 ? "convert" : "call %step" + std::to_string(f / 2) + ",")
         << " 1u\n"
         << "        " << v(7) << ":vec4<f32> = mul " << v(2) << ", " << v(6) << "\n"
         << "        store " << v(1) << ", " << v(7) << "\n"
         << "        exit_if  # if_" << f + 1 << "\n      }\n    }\n"
         << "    ret " << v(4) << "\n  }\n}\n";
  }
  return text.str();
}

void check(benchmark::State& state, const std::vector<std::string>& texts) {
  irvet::Validator validator;
  std::int64_t bytes = 0;
  while (state.KeepRunning()) {
    for (const std::string& text : texts) {
      if (!validator.check(text, irvet::Format::Tir).valid) return state.SkipWithError("the module is not valid");
      bytes += static_cast<std::int64_t>(text.size());
    }
  }
  state.SetBytesProcessed(bytes);
}

void add(const std::string& name, const std::vector<std::string>& texts) {
  benchmark::RegisterBenchmark(("tint/" + name).c_str(), check, texts)->Unit(benchmark::kMicrosecond);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> texts;
  for (const std::filesystem::path path : std::vector<const char*>(argv + 1, argv + argc)) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
      std::fprintf(stderr, "tint_bench: cannot read %s\n", path.c_str());
      return 2;
    }
    texts.push_back((std::ostringstream() << file.rdbuf()).str());
    add(path.stem(), {texts.back()});
  }
  if (texts.size() > 1) add("all", texts);
  if (texts.empty())
    for (const int functions : {100, 1'000, 10'000})
      add("generated/" + std::to_string(functions), {generate(functions)});
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
