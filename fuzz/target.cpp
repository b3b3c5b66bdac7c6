// The fuzz target of each format: its reader, rules and reports. The argument --format=NAME chooses one.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "device_target.h"
#include "engine/formats.h"
#include "engine/registry.h"
#include "input.h"
#include "irvet/device.h"
#include "irvet/validator.h"
#include "mutate.h"
#include "report/devices.h"
#include "report/github.h"
#include "report/json.h"
#include "report/sarif.h"
#include "report/text.h"
#include "scan_target.h"

namespace irvet::fuzz {
namespace {

Format format;
bool is_scan = false;
/// Whether an input may take only a second. libFuzzer's own timeout counts wall time, which a busy machine stretches.
bool limits_cpu_time = false;
bool is_device = false;

void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "this does not hold: %s\n", property);
  std::abort();
}

void require_printable(std::string_view text) {
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; };
  require(std::none_of(text.begin(), text.end(), is_control), "a report has no control characters");
}

/// Writes the report for people and as JSON, and returns the JSON.
std::string show(const Report& found) {
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  require(found.valid == std::none_of(found.diagnostics.begin(), found.diagnostics.end(), is_error),
          "a module is invalid exactly if it has an error");
  std::string text;
  report::write_text(text, "input", found, false);
  require_printable(text);
  std::string json;
  report::write_json(json, "input", found);
  require(std::all_of(json.begin(), json.end(), [](unsigned char c) { return c < 0x80; }), "JSON is ASCII");
  return json;
}

void show_to_services(const Report& found) {
  std::string out;
  report::write_github(out, "input", found);
  require_printable(out);
  report::SarifLog log(out);
  log.add("input", found);
  log.finish(engine::version(), engine::all_rules());
}

void show_requirements(const RequirementsResult& result) {
  show(result.report);
  std::string out;
  report::write_text(out, "input", result.requirements, false);
  require_printable(out);
  report::write_json(out, "input", result.report, result.requirements);
  parse_device(vulkan_profile({&result.requirements, 1}));
}

/// Ignoring what was just reported lets the later rules meet the fault that it would have kept from them.
void check_ignoring(const Report& found, Options options, std::string_view module) {
  if (found.valid) return;
  for (const Diagnostic& diagnostic : found.diagnostics)
    if (std::find(options.ignore.begin(), options.ignore.end(), diagnostic.rule) == options.ignore.end())
      options.ignore.emplace_back(diagnostic.rule);
  show(Validator(options).check(module, format));
}

void compare_without_fast_paths(const Report& found, Options options, std::string_view module) {
  options.spirv.fast_paths = false;
  const Report general = Validator(options).check(module, format);
  const auto are_alike = [](const Diagnostic& a, const Diagnostic& b) {
    return a.rule == b.rule && a.location.offset == b.location.offset;
  };
  require(std::ranges::equal(found.diagnostics, general.diagnostics, are_alike), "fast paths change no finding");
}

/// A module with several entry points is a pipeline by itself. Its copy, specialised differently, supplies the later
/// stages of a second one.
void check_as_pipeline(Validator& validator, std::string_view module, std::size_t seed) {
  constexpr std::uint32_t kFirstStages = 0x143;  // vertex, tessellation control, task and ray generation
  constexpr std::int64_t kValues[] = {0, 1, -1, 3, 32, 65536, INT32_MIN, INT64_MIN};
  Pipeline pipeline{{{module, format}}, seed % 4 == 0};
  for (std::uint32_t id = 0; id < 4; ++id) {
    SpecValue& constant = pipeline.inputs[0].spec_values.emplace_back();
    constant.id = id;
    constant.value = kValues[(seed >> (2 + 3 * id)) % std::size(kValues)];
  }
  show(validator.check_pipeline(pipeline)[0]);
  pipeline.inputs[0].stage = ~kFirstStages;
  pipeline.inputs.push_back({.bytes = module, .format = format, .stage = kFirstStages});
  for (const Report& each : validator.check_pipeline(pipeline)) show(each);
}

void show_on_devices(Report found) {
  report::DeviceTable table;
  for (const Diagnostic& diagnostic : found.diagnostics) table.add(diagnostic.device, found);
  require_printable(table.describe());
  report::merge_devices(found);
  show(found);
}

void run(const Input& input) {
  if (is_device) return show_on_devices(check_on_device(input.module, input.flags));
  // In a block of its own, so that AddressSanitizer guards both of its ends.
  const std::vector<char> copy(input.module.begin(), input.module.end());
  const std::string_view module(copy.data(), copy.size());
  Options options = input.options();
  Validator validator(options);
  const Report found = validator.check(module, format);
  const std::string json = show(found);
  if (format == Format::Spv) compare_without_fast_paths(found, options, module);

  // Each input gets one of the further uses, which leaves most of the time to the rules.
  const std::size_t hash = std::hash<std::string_view>{}(module);
  if (engine::ir_of(format) == Ir::Spirv && hash / 8 % 4 == 0) check_as_pipeline(validator, module, hash / 32);
  switch (hash % 8) {
    case 0: show(validator.print(module, format).report); break;
    case 1: show_requirements(validator.requirements(module, format)); break;
    case 2:
      validator.check(module.substr(0, module.size() / 8 * 4), format);
      require(show(validator.check(module, format)) == json, "a used validator reports what a new one does");
      break;
    case 3: show_to_services(found); break;
    case 4: require(show(validator.draw(module, format).report) == json, "drawing reports what checking does"); break;
    case 5:
      options.devices = {minimum_device(0), minimum_device(4)};
      show_on_devices(Validator(options).check(module, format));
      break;
    default: check_ignoring(found, options, module);
  }
}

}  // namespace
}  // namespace irvet::fuzz

using namespace irvet;

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  fuzz::limits_cpu_time = std::count(*argv, *argv + *argc, std::string_view("--limit-cpu-time")) != 0;
  for (const std::string_view argument : std::span(*argv, *argc)) {
    if (argument == "--format=scan" || argument == "--format=device") {
      (argument == "--format=scan" ? fuzz::is_scan : fuzz::is_device) = true;
      fuzz::format = Format::Mlir;  // for the mutators of text and bytes
      return 0;
    }
    for (std::size_t index = 0; index < engine::kFormatNames.size(); ++index) {
      if (argument != std::string("--format=").append(engine::kFormatNames[index])) continue;
      fuzz::format = static_cast<Format>(index);
      return 0;
    }
  }
  std::fputs("name a format, as in --format=spv\n", stderr);
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::clock_t start = std::clock();
  const fuzz::Input input({reinterpret_cast<const char*>(data), size});
  fuzz::is_scan ? fuzz::scan(input.module) : fuzz::run(input);
  fuzz::require(!fuzz::limits_cpu_time || std::clock() - start <= CLOCKS_PER_SEC,
                "an input takes at most one CPU second");
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
  fuzz::Random random(seed);
  const std::string changed = fuzz::mutate(fuzz::Input({reinterpret_cast<char*>(data), size}), fuzz::format, random);
  return changed.copy(reinterpret_cast<char*>(data), max_size);
}
