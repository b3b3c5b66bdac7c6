// Short cuts. The commonest instructions nearly always have one sound form, which a few comparisons recognise.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// An instruction as bare words, counted from its opcode. It is not faulty, and its module's ids are dense.
/// Unlike those of Inst, the accessors are not total: ask only for what the grammar demands, or `size()` shows.
struct Glance {
  const Word* words;
  const Definition* ids;

  Word size() const { return words[0] >> 16; }
  Word operator[](Word position) const { return words[position]; }
  const Definition& definition(Word position) const { return ids[words[position]]; }
  /// The type of the value that the word names, or the type that it names.
  const Type& type(Word position) const { return *definition(position).type; }
  const Type& result_type() const { return type(1); }
};

/// Whether the check that it belongs to would find nothing, and record nothing. In doubt, false.
/// The fuzz target compares each report with one made without these.
using PlainTest = bool (*)(const Checker&, Glance);

}  // namespace irvet::spirv
