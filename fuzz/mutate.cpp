#include "mutate.h"

#include <cctype>
#include <vector>

#include "engine/formats.h"
#include "engine/option_flags.h"
#include "engine/registry.h"

namespace irvet::fuzz {
namespace {

/// A rule of `ir`, one of its topics, or all of it.
std::string_view draw_rule_pattern(Ir ir, Random& random) {
  static const std::vector<const Rule*> rules[] = {engine::rules_under("spirv"), engine::rules_under("tosa"),
                                                   engine::rules_under("tint")};
  std::string_view pattern = random.pick(rules[static_cast<std::size_t>(ir)])->id;
  for (std::size_t cuts = random.below(3); cuts > 0; --cuts) pattern = pattern.substr(0, pattern.rfind('.'));
  return pattern;
}

std::string draw_flag(Ir ir, Random& random) {
  if (random.one_in(4)) return std::string("--ignore=").append(draw_rule_pattern(ir, random));
  // A SPIR-V graph holds TOSA operators.
  if (ir == Ir::Spirv && random.one_in(16)) ir = Ir::Tosa;
  const auto flags = engine::kOptionFlags[random.one_in(4) ? 0 : 1 + static_cast<std::size_t>(ir)]->flags;
  // The first flag of a group names the target.
  const engine::Flag& flag = random.one_in(3) ? flags.front() : random.pick(flags);
  std::string word(flag.name);
  if (flag.value.empty()) return word;
  word += '=';
  if (!flag.choices.empty()) return word.append(random.pick(flag.choices));
  word += std::to_string(random.edge(32));
  if (flag.name == "--spec") word.insert(word.find('=') + 1, std::to_string(random.below(4)) + "=");
  if (flag.value == "SIZE:ALIGN") word.append(":").append(std::to_string(random.edge(32)));
  return word;
}

void mutate_flags(std::string& flags, Ir ir, Random& random) {
  if (flags.size() > 300 || random.one_in(4)) {
    const std::size_t begin = std::min(flags.rfind("--", random.below(flags.size())), flags.size());
    flags.erase(begin, flags.find(" --", begin) - begin);
  } else {
    flags.append(" ").append(draw_flag(ir, random));
  }
}

void mutate_bytes(std::string& module) {
  const std::size_t size = module.size();
  module.resize(size + 64);
  module.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(module.data()), size, module.size()));
}

/// Offsets and section lengths stay right.
void mutate_in_place(std::string& module, Random& random) {
  if (module.size() < 8) return;
  const std::size_t width = random.one_in(2) ? 1 : 4;
  const std::size_t at = random.below(module.size() / width) * width;
  if (random.one_in(3)) {
    module.replace(at, width, module.substr(random.below(module.size() / width) * width, width));
  } else if (random.one_in(2)) {
    module[at] = static_cast<char>(module[at] + random.below(17) - 8);
  } else {
    const std::uint64_t value = random.edge(8 * width);
    for (std::size_t byte = 0; byte < width; ++byte) module[at + byte] = static_cast<char>(value >> (8 * byte));
  }
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '%' || c == '$'; }

/// The first run of characters that `belongs` accepts, from a random place on. May be empty.
std::string_view draw_run(std::string_view text, bool (*belongs)(char), Random& random) {
  std::size_t begin = random.below(text.size());
  while (begin < text.size() && !belongs(text[begin])) ++begin;
  std::size_t end = begin;
  while (begin > 0 && belongs(text[begin - 1])) --begin;
  while (end < text.size() && belongs(text[end])) ++end;
  return text.substr(begin, end - begin);
}

/// Another word of the text, if possible one that starts alike: a name for a name, an opcode for an opcode.
std::string_view draw_similar(std::string_view text, std::string_view word, Random& random) {
  std::string_view other;
  for (int tries = random.one_in(4) ? 1 : 12; tries > 0; --tries) {
    other = draw_run(text, is_in_word, random);
    if (other != word && other.substr(0, 1) == word.substr(0, 1)) break;
  }
  return other;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
  return std::string(text).replace(part.data() - text.data(), part.size(), with);
}

/// Keeps the types that a text repeats in agreement.
std::string replaced_everywhere(std::string_view text, std::string_view part, std::string_view with) {
  std::string result(text);
  for (std::size_t at = 0; !part.empty() && (at = result.find(part, at)) != std::string::npos; at += with.size())
    result.replace(at, part.size(), with);
  return result;
}

std::string mutate_text(std::string_view text, Random& random) {
  const auto is_in_line = [](char c) { return c != '\n'; };
  const auto is_in_item = [](char c) { return std::string_view(",()[]{}<>\n").find(c) == std::string_view::npos; };
  const std::string_view word = draw_run(text, is_in_word, random);
  const std::string_view line = draw_run(text, is_in_line, random);
  const std::string_view item = draw_run(text, is_in_item, random);
  const std::string_view number = draw_run(text, is_digit, random);
  std::string edge = std::to_string(random.edge(random.one_in(2) ? 32 : 64));
  if (random.one_in(8)) edge.insert(0, "-");

  switch (random.below(12)) {
    case 0: return replaced(text, line, "");
    case 1: return replaced(text, line.substr(0, 0), std::string(draw_run(text, is_in_line, random)) + '\n');
    case 2: return replaced(text, word, "");
    case 3: return replaced(text, item, random.one_in(2) ? std::string(item).append(",").append(item) : "");
    case 4: return replaced(text, item, draw_run(text, is_in_item, random));
    case 5: return replaced_everywhere(text, word, draw_similar(text, word, random));
    case 6: return replaced_everywhere(text, word, replaced(word, draw_run(word, is_digit, random), edge));
    case 7:
    case 8: return replaced(text, number, edge);
    default: return replaced(text, word, draw_similar(text, word, random));
  }
}

/// Repeats a line, a list item, a character or a few words up to thousands of times, for depth and length.
void repeat_piece(std::string& module, bool is_text, Random& random) {
  constexpr std::size_t kMaxAddedBytes = std::size_t{256} << 10;
  const std::size_t unit = is_text ? 1 : 4;
  std::size_t begin = random.below(module.size()) / unit * unit;
  std::size_t end = begin + (is_text ? 1 : 4 + 4 * random.below(8));
  if (is_text && !random.one_in(4)) {
    const char separator = random.pick(std::string_view("\n\n, <({["));
    begin = module.rfind(separator, begin) + 1;
    end = std::min(module.find(separator, begin), module.size()) + 1;
  }
  const std::string piece = module.substr(begin, end - begin);
  std::string copies;
  for (std::size_t count = std::size_t{1} << random.below(17); count > 0 && copies.size() < kMaxAddedBytes; --count)
    copies += piece;
  module.insert(begin, copies);
}

}  // namespace

std::string mutate(const Input& input, Format format, Random& random) {
  std::string flags(input.flags);
  std::string module(input.module);
  if (random.one_in(10)) {
    mutate_flags(flags, engine::ir_of(format), random);
  } else if (format != Format::Spv && random.one_in(kRepeatOdds)) {
    repeat_piece(module, engine::is_text(format), random);
  } else if (random.one_in(format == Format::Spv ? 16 : 5)) {
    mutate_bytes(module);
  } else if (engine::is_text(format)) {
    module = mutate_text(module, random);
#ifdef IRVET_WITH_SPIRV
  } else if (format == Format::Spv) {
    mutate_spirv_words(module, random);
#endif
  } else {
    mutate_in_place(module, random);
  }
  return flags.append("\n").append(module);
}

}  // namespace irvet::fuzz
