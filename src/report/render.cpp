#include "irvet/render.h"

#include "report/json.h"
#include "report/text.h"

namespace irvet {

std::string render_text(const Report& report, std::string_view file, bool colored) {
  std::string out;
  report::write_text(out, file, report, colored);
  return out;
}

std::string render_text(const RequirementsResult& result, std::string_view file, bool colored) {
  std::string out = render_text(result.report, file, colored);
  if (result.report.valid) report::write_text(out, file, result.requirements, colored);
  return out;
}

std::string render_json(const Report& report, std::string_view file) {
  std::string out;
  report::write_json(out, file, report);
  return out;
}

std::string render_json(const RequirementsResult& result, std::string_view file) {
  std::string out;
  report::write_json(out, file, result.report, result.requirements);
  return out;
}

}  // namespace irvet
