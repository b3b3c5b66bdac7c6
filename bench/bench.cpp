// How fast the library checks modules that are in memory: `irvet_bench [benchmark flags] FILE...`.
// A file named NAME.ENV.spv is checked for that target environment.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "irvet/validator.h"

namespace {

irvet::Options options_for(const std::filesystem::path& path) {
  irvet::Options options;
  const std::string inner_suffix = path.stem().string().substr(path.stem().string().find('.') + 1);
  const auto& names = irvet::kTargetEnvNames;
  if (const auto* env = std::find(names.begin(), names.end(), inner_suffix); env != names.end())
    options.spirv.target_env = static_cast<irvet::TargetEnv>(env - names.begin());
  return options;
}

void check(benchmark::State& state, const std::filesystem::path& path, const std::string& bytes) {
  irvet::Validator validator(options_for(path));
  const auto format = irvet::detect_format(bytes, path.string());
  while (state.KeepRunning())
    if (!validator.check(bytes, format).valid) return state.SkipWithError("the module is not valid");
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes.size()));
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const std::filesystem::path path : std::vector<const char*>(argv + 1, argv + argc)) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
      std::fprintf(stderr, "irvet_bench: cannot read %s\n", path.c_str());
      return 2;
    }
    benchmark::RegisterBenchmark(path.filename().c_str(), check, path, (std::ostringstream() << file.rdbuf()).str())
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
