#include "spirv/module/module.h"

#include <algorithm>

#include "spirv/module/declarations.h"
#include "spirv/module/names.h"

namespace irvet::spirv {

IRVET_INITIALIZE_FIRST const Module kNoModule;

Module::Module() {
  static constexpr Word kEmptyHeader[kHeaderWords] = {};
  reset(kEmptyHeader);
}

void Module::reset(std::span<const Word> new_words, bool fast_paths) {
  words = new_words;
  uses_fast_paths = fast_paths;
  kinds.resize_for_overwrite(words.size() + kKindsSlack);
  std::fill_n(kinds.begin(), kHeaderWords, OperandKind::Opcode);
  version = {static_cast<std::uint8_t>(words[1] >> 16), static_cast<std::uint8_t>(words[1] >> 8)};
  bound = words[3];
  addressing_model = AddressingModel::Logical;
  memory_model = MemoryModel::Simple;
  imported_sets = 0;
  stages = {};
  ids.reset(bound, words.size(), fast_paths);
  source_names = {};
  specialized = nullptr;
  names_.reset();
  declarations_.reset();

  capabilities.reset();
  extensions.reset();

  links.reset(1);
  const auto clear_all = [](auto&... tables) { (tables.clear(), ...); };
  clear_all(types, global_variables, uses, annotations, decorated, decorated_ids, functions, callees_first, blocks,
            calls, cross_block_uses, entry_point_insts, entry_points, execution_modes, graphs, instructions_used,
            enumerants_used);
}

const Function* Module::function_at(Word at) const {
  const auto next =
      std::partition_point(functions.begin(), functions.end(), [&](const Function& f) { return f.inst.at() <= at; });
  // A function that is still being read has no end yet.
  return next != functions.begin() && (at < next[-1].end || next[-1].end == 0) ? &next[-1] : nullptr;
}

const Declarations& Module::declarations() const {
  if (!declarations_) declarations_ = std::make_shared<const Declarations>(*this);
  return *declarations_;
}

const Names& Module::names() const {
  if (!names_) names_ = std::make_shared<const Names>(*this);
  return *names_;
}

}  // namespace irvet::spirv
