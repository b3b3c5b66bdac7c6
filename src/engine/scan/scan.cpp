#include "engine/scan/scan.h"

#include <algorithm>
#include <vector>

#include "engine/formats.h"
#include "engine/scan/source_arrays.h"

namespace irvet::engine {
namespace {

constexpr std::size_t kHeaderWords = 5;
/// Well above every opcode that has been assigned.
constexpr std::uint32_t kMaxOpcode = 8191;

// Whole first words, with their word counts, because those are far less likely to occur by chance than opcodes.
constexpr std::uint32_t kOpCapability = 2 << 16 | 17;
constexpr std::uint32_t kOpFunction = 5 << 16 | 54;
constexpr std::uint32_t kOpFunctionEnd = 1 << 16 | 56;
constexpr std::uint32_t kOpGraph = 3 << 16 | 4183;
constexpr std::uint32_t kOpGraphEnd = 1 << 16 | 4186;

/// OpExtension, OpExtInstImport, OpMemoryModel, OpCapability and OpConditionalCapabilityINTEL.
constexpr std::uint32_t kLeadingOpcodes[] = {10, 11, 14, 17, 6250};
/// OpLine, OpExtInst, OpNoLine, OpGraphEntryPointARM and OpExtInstWithForwardRefsKHR may follow the last function.
constexpr std::uint32_t kTrailingOpcodes[] = {8, 12, 317, 4182, 4433};

template <std::size_t N>
bool has_opcode(std::uint32_t word, const std::uint32_t (&opcodes)[N]) {
  return std::find(opcodes, opcodes + N, word & 0xFFFF) != opcodes + N;
}

/// A word of `module`, which starts with the magic number in either byte order.
std::uint32_t word_at(std::string_view module, std::size_t index) {
  const bool is_big_endian = module[0] == '\x07';
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < 4; ++i)
    word = word << 8 | static_cast<unsigned char>(module[4 * index + (is_big_endian ? i : 3 - i)]);
  return word;
}

/// Rejects a stray magic number, but tolerates an error in one field, so that the check can report it.
bool starts_module(std::string_view bytes) {
  if (bytes.size() < 4 * (kHeaderWords + 1) || format_by_magic(bytes) != Format::Spv) return false;
  const std::uint32_t first = word_at(bytes, kHeaderWords);
  if (first == kOpCapability && word_at(bytes, 4) == 0) return true;
  return (word_at(bytes, 1) & 0xFFFF00FF) == 0x10000 && first >> 16 >= 2 && has_opcode(first, kLeadingOpcodes);
}

std::vector<std::size_t> find_headers(std::string_view bytes) {
  std::vector<std::size_t> starts;
  // 0x23 is the second byte of the magic number in one byte order, and the third in the other.
  for (std::size_t at = bytes.find('\x23', 1); at != std::string_view::npos; at = bytes.find('\x23', at + 1)) {
    const std::size_t start = at - (bytes[at - 1] == '\x02' && at >= 2 ? 2 : 1);
    const bool overlaps = !starts.empty() && start < starts.back() + 4 * (kHeaderWords + 1);
    if (!overlaps && starts_module(bytes.substr(start))) starts.push_back(start);
  }
  return starts;
}

/// A module does not record its size, so this follows its instructions to the end of its last function.
std::size_t count_words(std::string_view bytes) {
  const std::size_t size = bytes.size() / 4;
  std::size_t at = kHeaderWords;
  std::size_t plausible_end = at;  // for a module with no functions
  std::size_t functions_end = 0;
  bool is_in_function = false;
  while (at < size) {
    const std::uint32_t word = word_at(bytes, at);
    const std::size_t length = word >> 16;
    const bool is_plausible = (word & 0xFFFF) != 0 && (word & 0xFFFF) <= kMaxOpcode;
    if (length == 0 || length > size - at || (!is_plausible && functions_end != 0 && !is_in_function)) break;
    const bool ends_function = word == kOpFunctionEnd || word == kOpGraphEnd;
    is_in_function = !ends_function && (is_in_function || word == kOpFunction || word == kOpGraph);
    if (ends_function || (at == functions_end && has_opcode(word, kTrailingOpcodes))) functions_end = at + length;
    if (is_plausible && at == plausible_end) plausible_end = at + length;
    at += length;
  }
  // Keep the word that broke off a function or the first instruction, so that it is reported.
  if (is_in_function || at == kHeaderWords) return std::min(at + 1, size);
  return functions_end != 0 ? functions_end : plausible_end;
}

/// Calls `visit(offset, module)`.
template <typename Visit>
void scan_binary(std::string_view bytes, bool is_array, const Visit& visit) {
  const std::vector<std::size_t> starts = find_headers(bytes);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::string_view rest =
        bytes.substr(0, i + 1 < starts.size() ? starts[i + 1] : bytes.size()).substr(starts[i]);
    std::size_t words = count_words(rest);
    // An array that starts with its only module is not a container: all of it is the module, except zero padding.
    if (is_array && starts.size() == 1 && starts[0] == 0) words = std::max(words, rest.find_last_not_of('\0') / 4 + 1);
    visit(starts[i], rest.substr(0, 4 * words));
  }
}

}  // namespace

void scan_for_modules(std::string_view file, const std::function<void(const EmbeddedModule&)>& visit) {
  scan_binary(file, /*is_array=*/false,
              [&](std::size_t offset, std::string_view module) { visit({.bytes = module, .offset = offset}); });
  std::size_t counted = 0;
  std::uint32_t line = 1;
  for_each_source_array(file, [&](const SourceArray& array) {
    scan_binary(array.bytes, /*is_array=*/true, [&](std::size_t /*offset*/, std::string_view module) {
      const std::string_view skipped = file.substr(counted, array.offset - counted);
      line += static_cast<std::uint32_t>(std::count(skipped.begin(), skipped.end(), '\n'));
      counted = array.offset;
      visit({module, array.name, array.offset, line});
    });
  });
}

}  // namespace irvet::engine
