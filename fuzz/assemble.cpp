// Usage: fuzz_assemble FROM TO
// Makes seeds of SPIR-V binary from those of SPIR-V text.
#include "files.h"
#include "input.h"
#include "spirv/read/assembler.h"

int main(int argc, char** argv) {
  using namespace irvet;
  if (argc != 3) return 2;
  int count = 0;
  for (const std::string& seed : fuzz::read_files(argv[1])) {
    const fuzz::Input input(seed);
    const Options options = input.options();
    Sink sink(options);
    spirv::Assembly assembly;
    if (!spirv::assemble(input.module, assembly, sink)) continue;
    std::string binary = std::string(input.flags) + '\n';
    binary.append(reinterpret_cast<const char*>(assembly.words.data()), assembly.words.size() * sizeof(spirv::Word));
    fuzz::write_file(std::filesystem::path(argv[2]) / ("assembled-" + std::to_string(count++)), binary);
  }
}
