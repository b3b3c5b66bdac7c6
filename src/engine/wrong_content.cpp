#include "engine/wrong_content.h"

#include <algorithm>

#include "base/utf8.h"
#include "engine/formats.h"
#include "engine/input_rules.h"

namespace irvet::engine {
namespace {

constexpr std::size_t kHeadBytes = 4096;

std::string_view after(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + end.size());
}

std::string_view skip_whitespace(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool is_glsl(std::string_view text) {
  text = skip_whitespace(text);
  while (text.starts_with("//") || text.starts_with("/*"))
    text = skip_whitespace(after(text, text[1] == '/' ? "\n" : "*/"));
  // In MLIR, `#version` could name an alias, but no number would follow.
  return text.starts_with("#version") && skip_whitespace(after(text, "#version")).find_first_of("1234") == 0;
}

bool is_spirv_assembly(std::string_view text) {
  text = skip_whitespace(text);
  while (text.starts_with(';')) text = skip_whitespace(after(text, "\n"));
  return text.starts_with("OpCapability");
}

bool is_utf16(std::string_view bytes, bool may_lack_mark) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  if (!may_lack_mark || bytes.size() < 4) return false;
  const auto is_zero = [&](std::size_t at) { return bytes[at] == '\0'; };
  return is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) && is_zero(0) != is_zero(1);
}

}  // namespace

std::optional<WrongContent> recognise_wrong_content(std::string_view bytes, std::optional<Format> format) {
  if (format_by_magic(bytes)) return std::nullopt;
  const bool expects_text = format && is_text(*format);
  if (bytes.empty() && !expects_text)
    return WrongContent{&kEmpty, "the input is empty", "check whether the build step that writes it failed"};
  if (is_utf16(bytes, expects_text)) {
    return WrongContent{
        &kUtf16, "the input is UTF-16 text",
        expects_text ? "save it as UTF-8" : "save text as UTF-8; Windows PowerShell's `>` corrupts binaries this way"};
  }
  const std::string_view head = without_byte_order_mark(bytes.substr(0, kHeadBytes));
  if (head.starts_with("version https://git-lfs."))
    return WrongContent{&kLfsPointer, "the input is a Git LFS pointer", "fetch the file itself with `git lfs pull`"};
  // With bare CRs, a comment would run to the end of the file. MLIR's comments end at a CR.
  const bool needs_line_feeds =
      format == Format::Tir || (format == Format::Spvasm && head.find(';') != std::string_view::npos);
  if (needs_line_feeds && head.find('\n') == std::string_view::npos && std::count(head.begin(), head.end(), '\r') > 1)
    return WrongContent{&kLineEnds, "the input has bare carriage returns as line endings", "save it with LF or CRLF"};
  if (is_glsl(head))
    return WrongContent{&kGlslSource, "the input is GLSL source", "compile it first, for example with `glslang -V`"};
  if (format.value_or(Format::Spv) == Format::Spv && is_spirv_assembly(head)) {
    return WrongContent{&kAssemblyAsBinary, "the input is SPIR-V assembly, not a binary",
                        "give it the suffix .spvasm, or use `irvet check --input-format spvasm`"};
  }
  return std::nullopt;
}

}  // namespace irvet::engine
