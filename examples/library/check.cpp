// Checks modules for Vulkan 1.3, through the C++ interface: check_cpp shader.spv...
#include <irvet/validator.h>

#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
  irvet::Options options;
  options.spirv.target_env = irvet::TargetEnv::Vulkan1_3;
  irvet::Validator validator(options);

  int status = 0;
  for (int i = 1; i < argc; ++i) {
    std::ifstream file(argv[i], std::ios::binary);
    if (!file) return 2;
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const irvet::Report report = validator.check(bytes, irvet::detect_format(bytes, argv[i]));
    for (const irvet::Diagnostic& found : report.diagnostics)
      std::cout << "instruction " << found.location.instruction << ": " << found.message << " [" << found.rule << "]\n";
    if (!report.valid) status = 1;
  }
  return status;
}
