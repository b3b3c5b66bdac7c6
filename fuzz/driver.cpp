// Usage: fuzz_seeded --format=NAME SEEDS RUNS FINDING
// Stands in for libFuzzer with any compiler: runs the same RUNS mutants of the seeds each time, with no feedback.
// If one of them ends the program, the file FINDING holds it.
#include <csignal>
#include <cstdio>

#include "files.h"
#include "input.h"
#include "mutate.h"

namespace {

constexpr std::size_t kMaxGrowth = 4096;

irvet::fuzz::Random numbers(1);
std::string current;
const char* finding_path;

void save_finding(int signal) {
  irvet::fuzz::write_file(finding_path, current);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t /*max_size*/) {
  if (size == 0 || numbers.one_in(4)) return numbers.below(size);
  const std::size_t at = numbers.below(size);
  data[at] = numbers.one_in(2) ? data[numbers.below(size)] : numbers.below(256);
  return size;
}

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  LLVMFuzzerInitialize(&argc, &argv);
  const std::vector<std::string> seeds = irvet::fuzz::read_files(argv[2]);
  if (seeds.empty()) return 2;
  finding_path = argv[4];
  std::signal(SIGABRT, save_finding);

  const auto bytes = [] { return reinterpret_cast<std::uint8_t*>(current.data()); };
  for (int runs = std::stoi(argv[3]); runs > 0; --runs) {
    current = numbers.pick(seeds);
    for (std::size_t changes = 1 + numbers.below(3); changes > 0; --changes) {
      const std::size_t size = current.size();
      current.resize(size + kMaxGrowth);
      // Not the generator's own state, with which the mutator would repeat the numbers that follow here.
      current.resize(LLVMFuzzerCustomMutator(bytes(), size, current.size(), numbers.below(1 << 30) * 2654435761U));
    }
    LLVMFuzzerTestOneInput(bytes(), current.size());
  }
  std::printf("%s mutants of %zu seeds\n", argv[3], seeds.size());
}
