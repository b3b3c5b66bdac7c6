#include "report/github.h"

#include "base/format.h"
#include "report/printable.h"
#include "report/wording.h"

namespace irvet::report {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : text) {
    if (special.find(byte) == std::string_view::npos) {
      result += byte;
    } else {
      result += formatv("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return result;
}

std::string property(std::string_view text) { return escaped(printable(text), "%:,"); }

}  // namespace

void write_github(std::string& out, std::string_view file, const Report& report, const TextWriter& drain) {
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const FilePlace place = place_to_open(file, diagnostic.location);
    out += formatv("::{} file={}", name_of(diagnostic.severity), property(place.file));
    if (place.line != 0) out += formatv(",line={}", place.line);
    if (place.column != 0) out += formatv(",col={}", place.column);
    out += formatv(",title={}::{}\n", diagnostic.rule, escaped(describe_in_full(file, diagnostic), "%\n"));
    flush_if_large(out, drain);
  }
  if (report.omitted != 0) out += formatv("::notice file={}::{}\n", property(file), describe_omitted(report));
}

}  // namespace irvet::report
