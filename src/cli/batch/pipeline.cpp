#include "cli/batch/pipeline.h"

#include <deque>
#include <map>

#include "cli/batch/hex_dump.h"
#include "cli/batch/input_file.h"
#include "engine/formats.h"

namespace irvet::cli {

void run_pipeline(const Batch& batch, const Deliver& deliver) {
  const auto options_of = [&](const InputPath& input) { return input.options ? input.options.get() : &batch.options; };
  ReadingTools tools;
  std::deque<std::string> modules;
  Pipeline pipeline;
  std::map<const InputPath*, Report> unreadable;
  for (const InputPath& input : batch.inputs) {
    try {
      const InputFile file(input, batch.format, tools);
      const bool may_be_dump = file.format() == Format::Spv && !engine::format_by_magic(file.bytes());
      std::optional<std::string> decoded = may_be_dump ? decode_hex_dump(file.bytes()) : std::nullopt;
      pipeline.inputs.push_back(
          {.bytes = modules.emplace_back(decoded ? std::move(*decoded) : std::string(file.bytes())),
           .format = file.format(),
           .name = input.path,
           .spec_values = options_of(input)->spec_values});
    } catch (const ReadError& error) {
      unreadable[&input] = {.valid = false, .diagnostics = {{.rule = error.rule->id, .message = error.message}}};
      pipeline.is_partial = true;
    }
  }

  // An override in irvet.toml can give a stage its own options. Its report comes from a check with those.
  std::map<const Options*, std::vector<Report>> reports;
  std::size_t position = 0;
  for (const InputPath& input : batch.inputs) {
    if (unreadable.contains(&input)) {
      deliver(input, {std::move(unreadable[&input])});
      continue;
    }
    std::vector<Report>& checked = reports[options_of(input)];
    if (checked.empty()) {
      Options options = *options_of(input);
      options.spec_values.clear();
      if (options.max_errors != 0) options.max_errors += batch.extra_errors;
      checked = Validator(std::move(options)).check_pipeline(pipeline);
    }
    deliver(input, {std::move(checked[position++])});
  }
}

}  // namespace irvet::cli
