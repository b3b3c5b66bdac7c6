#include "input.h"

#include "engine/option_flags.h"

namespace irvet::fuzz {
namespace {

void apply(engine::OptionsBuilder& builder, std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
  // The flag's own check of the rule's name would take longer than the module's.
  if (name == "--ignore") return void(builder.options.ignore.emplace_back(value));
  for (const engine::FlagGroup* group : engine::kOptionFlags)
    for (const engine::Flag& flag : group->flags)
      if (flag.name == name) flag.apply(builder, value);
}

}  // namespace

Options Input::options() const {
  engine::OptionsBuilder builder;
  for (std::size_t begin = 0; begin < flags.size();) {
    const std::string_view word = flags.substr(begin, flags.find(' ', begin) - begin);
    begin += word.size() + 1;
    try {
      apply(builder, word);
    } catch (const engine::UsageError&) {
      continue;
    }
  }
  return builder.options;
}

}  // namespace irvet::fuzz
