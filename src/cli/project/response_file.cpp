#include "cli/project/response_file.h"

#include <algorithm>
#include <string_view>

#include "base/format.h"
#include "cli/project/files.h"
#include "engine/flag.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kMaxResponseFiles = 100;
constexpr std::size_t kMaxResponseMebibytes = 64;
constexpr std::string_view kBlanks = " \t";

/// Splits at blanks outside quotes. A backslash escapes only a blank or a quote, so Windows paths need no escapes.
/// Returns false if a quote is not closed.
bool split_arguments(std::string_view line, std::vector<std::string>& arguments) {
  char quote = 0;
  bool is_in_argument = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const bool separates = quote == 0 && kBlanks.find(c) != std::string_view::npos;
    if (!separates && !is_in_argument) arguments.emplace_back();
    is_in_argument = !separates;
    if (separates) continue;
    if (c == '\\' && line.substr(at + 1, 1).find_first_of(" \t\"'") == 0) {
      arguments.back() += line[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      arguments.back() += c;
    }
  }
  return quote == 0;
}

std::vector<std::string> read_arguments(const std::string& path) {
  const std::string content = read_text_file(path, kMaxResponseMebibytes);
  const std::string_view text = content;
  std::vector<std::string> arguments;
  for (std::size_t at = 0, end = 0, number = 1; at < text.size(); at = end + 1, ++number) {
    end = std::min(text.find_first_of("\r\n", at), text.size());
    std::string_view line = text.substr(at, end - at);
    if (text.substr(end).starts_with("\r\n")) ++end;
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
    if (line.starts_with('#')) continue;
    // Lists of files, as `find` writes them, do not quote their paths.
    if (line.find_first_of(" \t\"'") != std::string_view::npos && path_exists(line)) {
      arguments.emplace_back(line);
    } else if (!split_arguments(line, arguments)) {
      throw engine::UsageError(formatv("{}:{}: missing closing quote", path, number));
    }
  }
  return arguments;
}

struct Expansion {
  void add(std::span<const std::string> more) {
    for (const std::string& argument : more) {
      is_past_flags = is_past_flags || argument == "--";
      // A file whose own name starts with @ is an ordinary path.
      if (is_past_flags || argument.size() < 2 || argument.front() != '@' || path_exists(argument)) {
        arguments.push_back(argument);
      } else if (++file_count > kMaxResponseFiles) {
        throw engine::UsageError(
            formatv("more than {} response files; does {} include itself?", kMaxResponseFiles, argument.substr(1)));
      } else {
        add(read_arguments(argument.substr(1)));
      }
    }
  }

  std::vector<std::string> arguments;
  std::size_t file_count = 0;
  bool is_past_flags = false;
};

}  // namespace

std::vector<std::string> expand_response_files(std::span<const std::string> arguments) {
  Expansion expansion;
  expansion.add(arguments);
  return std::move(expansion.arguments);
}

}  // namespace irvet::cli
