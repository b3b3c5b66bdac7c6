#include <deque>
#include <utility>

#include "base/format.h"
#include "engine/option_flags.h"
#include "engine/registry.h"
#include "engine/spec_flag.h"
#include "irvet/device.h"
#include "irvet/irvet.h"
#include "irvet/render.h"
#include "irvet/rules.h"
#include "irvet/validator.h"
#include "report/names.h"

struct irvet_options {
  irvet::engine::OptionsBuilder builder;
  std::string error;
};

struct irvet_device {
  std::shared_ptr<const irvet::Device> device;  // null if there is an error
  std::string error;
};

struct irvet_device_builder {
  irvet::DeviceBuilder builder;
};

struct irvet_validator {
  irvet::Validator validator;
};

struct irvet_pipeline {
  std::deque<std::string> modules;  // the bytes of the inputs
  irvet::Pipeline pipeline;
};

struct irvet_report {
  irvet::Report report;
  irvet::Requirements requirements;
  std::string text;
  bool has_requirements = false;
};

namespace {

using namespace irvet;

// A borrowed handle is the address of a part of a report.
const Diagnostic& unwrap(const irvet_diagnostic* handle) { return *reinterpret_cast<const Diagnostic*>(handle); }
const Note& unwrap(const irvet_note* handle) { return *reinterpret_cast<const Note*>(handle); }
const Location& unwrap(const irvet_location* handle) { return *reinterpret_cast<const Location*>(handle); }
const Requirement& unwrap(const irvet_requirement* handle) { return *reinterpret_cast<const Requirement*>(handle); }
const EntryPointUsage& unwrap(const irvet_entry_point* handle) {
  return *reinterpret_cast<const EntryPointUsage*>(handle);
}

const irvet_location* wrap(const Location& location) { return reinterpret_cast<const irvet_location*>(&location); }

template <typename Handle, typename Item>
const Handle* wrap_item(const std::vector<Item>& items, size_t index) {
  return index < items.size() ? reinterpret_cast<const Handle*>(&items[index]) : nullptr;
}

/// A new handle containing what `make` returns, or null if that throws.
template <typename Make>
auto create(const Make& make) noexcept -> decltype(make())* {
  try {
    return new decltype(make())(make());
  } catch (...) {
    return nullptr;
  }
}

/// Whether `action` ran without throwing.
template <typename Action>
bool succeeds(const Action& action) noexcept {
  try {
    action();
    return true;
  } catch (...) {
    return false;
  }
}

std::string_view view_of(const void* bytes, size_t size) { return {static_cast<const char*>(bytes), size}; }

std::optional<Format> format_of(irvet_format format) {
  static_assert(static_cast<int>(Format::Json) == IRVET_FORMAT_JSON - IRVET_FORMAT_SPV);
  if (format < IRVET_FORMAT_SPV || format > IRVET_FORMAT_JSON) return std::nullopt;
  return static_cast<Format>(format - IRVET_FORMAT_SPV);
}

irvet_format wrap(std::optional<Format> format) {
  return format ? IRVET_FORMAT_SPV + static_cast<irvet_format>(*format) : IRVET_FORMAT_DETECT;
}

}  // namespace

const char* irvet_version() noexcept { return engine::version(); }

irvet_options* irvet_options_create() noexcept {
  return create([] { return irvet_options{}; });
}

void irvet_options_destroy(irvet_options* options) noexcept { delete options; }

bool irvet_options_set(irvet_options* options, const char* flag, const char* value) noexcept {
  options->error.clear();
  try {
    try {
      engine::OptionsBuilder changed = options->builder;
      engine::set_flag(changed, flag, value ? std::optional<std::string_view>(value) : std::nullopt);
      options->builder = std::move(changed);
      return true;
    } catch (const engine::UsageError& error) {
      options->error = error.what();
    }
  } catch (const std::bad_alloc&) {
    options->error = "out of memory";  // short enough not to allocate
  }
  return false;
}

const char* irvet_options_error(const irvet_options* options) noexcept { return options->error.c_str(); }

irvet_device* irvet_device_parse(const void* json, size_t size, const char* profile) noexcept {
  return create([&] {
    try {
      return irvet_device{parse_device(view_of(json, size), profile ? profile : "")};
    } catch (const std::invalid_argument& error) {
      return irvet_device{nullptr, error.what()};
    }
  });
}

const char* irvet_device_error(const irvet_device* device) noexcept { return device->error.c_str(); }
const char* irvet_device_name(const irvet_device* device) noexcept {
  return device->device ? device_name(*device->device).c_str() : "";
}
void irvet_device_destroy(irvet_device* device) noexcept { delete device; }

irvet_device_builder* irvet_device_builder_create(const char* name, uint32_t api_version, bool is_logical) noexcept {
  const DeviceFeatures features = is_logical ? DeviceFeatures::Enabled : DeviceFeatures::Supported;
  return create([&] { return irvet_device_builder{DeviceBuilder(name, api_version, features)}; });
}

void irvet_device_builder_destroy(irvet_device_builder* builder) noexcept { delete builder; }
bool irvet_device_builder_add_extension(irvet_device_builder* builder, const char* extension) noexcept {
  return builder->builder.add_extension(extension);
}
bool irvet_device_builder_set(irvet_device_builder* builder, const char* structure, const char* member,
                              int64_t value) noexcept {
  return builder->builder.set(structure, member, value);
}
bool irvet_device_builder_add_combination(irvet_device_builder* builder, const char* structure) noexcept {
  bool is_known = false;
  return succeeds([&] { is_known = builder->builder.add_combination(structure); }) && is_known;
}
irvet_device* irvet_device_build(const irvet_device_builder* builder) noexcept {
  return create([&] { return irvet_device{builder->builder.build()}; });
}

bool irvet_options_add_device(irvet_options* options, const irvet_device* device) noexcept {
  return device->device && succeeds([&] { options->builder.options.devices.push_back(device->device); });
}

void irvet_options_set_scope(irvet_options* options, irvet_rule_scope scope) noexcept {
  options->builder.options.scope = static_cast<RuleScope>(scope);
}

irvet_report* irvet_vulkan_profile(const irvet_report* const* reports, size_t count) noexcept {
  return create([&] {
    irvet_report result;
    std::vector<Requirements> shaders;
    for (const irvet_report* report : std::span(reports, count)) {
      shaders.push_back({.vulkan_needs = report->requirements.vulkan_needs});
      if (!shaders.back().vulkan_needs) result.report.valid = false;
    }
    result.text = vulkan_profile(shaders);
    return result;
  });
}

irvet_validator* irvet_validator_create(const irvet_options* options) noexcept {
  return create([&] { return irvet_validator{Validator(options ? options->builder.options : Options{})}; });
}

bool irvet_validator_set_options(irvet_validator* validator, const irvet_options* options) noexcept {
  return succeeds([&] { validator->validator.set_options(options->builder.options); });
}

void irvet_validator_destroy(irvet_validator* validator) noexcept { delete validator; }

irvet_report* irvet_check(irvet_validator* validator, const void* bytes, size_t size, irvet_format format) noexcept {
  return create([&] { return irvet_report{validator->validator.check(view_of(bytes, size), format_of(format))}; });
}

irvet_report* irvet_requires(irvet_validator* validator, const void* bytes, size_t size, irvet_format format) noexcept {
  return create([&] {
    RequirementsResult result = validator->validator.requirements(view_of(bytes, size), format_of(format));
    return irvet_report{std::move(result.report), std::move(result.requirements), "", true};
  });
}

irvet_report* irvet_print(irvet_validator* validator, const void* bytes, size_t size, irvet_format format) noexcept {
  return create([&] {
    PrintResult result = validator->validator.print(view_of(bytes, size), format_of(format));
    return irvet_report{.report = std::move(result.report), .text = std::move(result.text)};
  });
}

irvet_report* irvet_draw(irvet_validator* validator, const void* bytes, size_t size, irvet_format format) noexcept {
  return create([&] {
    PrintResult result = validator->validator.draw(view_of(bytes, size), format_of(format));
    return irvet_report{.report = std::move(result.report), .text = std::move(result.text)};
  });
}

void irvet_report_destroy(irvet_report* report) noexcept { delete report; }

irvet_report* irvet_render(const irvet_report* report, const char* file, irvet_rendering rendering) noexcept {
  const auto render = [&](const auto& what) {
    return irvet_report{.text = rendering == IRVET_RENDER_JSON
                                    ? render_json(what, file)
                                    : render_text(what, file, rendering == IRVET_RENDER_COLORED_TEXT)};
  };
  return create([&] {
    return report->has_requirements ? render(RequirementsResult{report->report, report->requirements})
                                    : render(report->report);
  });
}

irvet_report* irvet_list_rules(const char* prefix) noexcept {
  return create([&] {
    irvet_report result;
    for (const RuleInfo& rule : list_rules(prefix ? prefix : "")) result.text += render_json(rule);
    return result;
  });
}

irvet_format irvet_detect_format(const void* bytes, size_t size, const char* file_name) noexcept {
  const std::optional<Format> format = detect_format(view_of(bytes, size), file_name ? file_name : "");
  return wrap(format ? format : guess_text_format(view_of(bytes, size)));
}

irvet_pipeline* irvet_pipeline_create() noexcept {
  return create([] { return irvet_pipeline{}; });
}

void irvet_pipeline_destroy(irvet_pipeline* pipeline) noexcept { delete pipeline; }

bool irvet_pipeline_add(irvet_pipeline* pipeline, const void* bytes, size_t size, irvet_format format, const char* name,
                        const char* entry_point, uint32_t stage) noexcept {
  return succeeds([&] {
    pipeline->pipeline.inputs.push_back({pipeline->modules.emplace_back(view_of(bytes, size)), format_of(format),
                                         name ? name : "", entry_point ? entry_point : "", stage});
  });
}

bool irvet_pipeline_specialize(irvet_pipeline* pipeline, uint32_t spec_id, const void* data, size_t size) noexcept {
  auto& inputs = pipeline->pipeline.inputs;
  const auto* first = static_cast<const std::uint8_t*>(data);
  return !inputs.empty() &&
         succeeds([&] { inputs.back().spec_values.push_back({spec_id, SpecValue::Bytes(first, first + size)}); });
}

bool irvet_pipeline_set_spec(irvet_pipeline* pipeline, const char* assignment) noexcept {
  auto& inputs = pipeline->pipeline.inputs;
  return !inputs.empty() &&
         succeeds([&] { inputs.back().spec_values.push_back(engine::parse_spec_value(assignment)); });
}

void irvet_pipeline_set_partial(irvet_pipeline* pipeline, bool is_partial) noexcept {
  pipeline->pipeline.is_partial = is_partial;
}

bool irvet_check_pipeline(irvet_validator* validator, const irvet_pipeline* pipeline, irvet_report** reports) noexcept {
  return succeeds([&] {
    std::vector<std::unique_ptr<irvet_report>> handles;
    for (Report& report : validator->validator.check_pipeline(pipeline->pipeline))
      handles.push_back(std::make_unique<irvet_report>(irvet_report{std::move(report)}));
    for (std::unique_ptr<irvet_report>& handle : handles) *reports++ = handle.release();
  });
}

const char* irvet_location_file(const irvet_location* location) noexcept { return unwrap(location).file.c_str(); }

bool irvet_report_valid(const irvet_report* report) noexcept { return report->report.valid; }
size_t irvet_report_diagnostic_count(const irvet_report* report) noexcept { return report->report.diagnostics.size(); }
size_t irvet_report_omitted(const irvet_report* report) noexcept { return report->report.omitted; }
const char* irvet_report_text(const irvet_report* report) noexcept { return report->text.c_str(); }

// The names of IRs and the ids of rules are whole string literals, so they are null-terminated.
// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
const char* irvet_report_ir(const irvet_report* report) noexcept {
  return report->report.ir ? irvet::report::name_of(*report->report.ir).data() : "";
}
const char* irvet_diagnostic_rule(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).rule.data();
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

const irvet_diagnostic* irvet_report_diagnostic(const irvet_report* report, size_t index) noexcept {
  return wrap_item<irvet_diagnostic>(report->report.diagnostics, index);
}
irvet_severity irvet_diagnostic_severity(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).severity == Severity::Error ? IRVET_SEVERITY_ERROR : IRVET_SEVERITY_WARNING;
}
const char* irvet_diagnostic_message(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).message.c_str();
}
const char* irvet_diagnostic_vuid(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).vuid.c_str();
}
const char* irvet_diagnostic_device(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).device.c_str();
}
const char* irvet_diagnostic_obstacle(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).obstacle.c_str();
}
const char* irvet_diagnostic_help(const irvet_diagnostic* diagnostic) noexcept {
  return unwrap(diagnostic).help.c_str();
}
const irvet_location* irvet_diagnostic_location(const irvet_diagnostic* diagnostic) noexcept {
  return wrap(unwrap(diagnostic).location);
}
const irvet_note* irvet_diagnostic_note(const irvet_diagnostic* diagnostic, size_t index) noexcept {
  return wrap_item<irvet_note>(unwrap(diagnostic).notes, index);
}
const char* irvet_diagnostic_table_cell(const irvet_diagnostic* diagnostic, size_t row, size_t column) noexcept {
  const Table& table = unwrap(diagnostic).table;
  if (row > table.rows.size() || column >= table.columns.size()) return nullptr;
  return (row == 0 ? table.columns : table.rows[row - 1])[column].c_str();
}
size_t irvet_diagnostic_table_marked_row(const irvet_diagnostic* diagnostic) noexcept {
  const std::optional<std::size_t>& row = unwrap(diagnostic).table.marked_row;
  return row ? *row + 1 : 0;
}

const char* irvet_note_message(const irvet_note* note) noexcept { return unwrap(note).message.c_str(); }
const irvet_location* irvet_note_location(const irvet_note* note) noexcept { return wrap(unwrap(note).location); }

uint32_t irvet_location_instruction(const irvet_location* location) noexcept { return unwrap(location).instruction; }
uint32_t irvet_location_line(const irvet_location* location) noexcept { return unwrap(location).line; }
uint32_t irvet_location_column(const irvet_location* location) noexcept { return unwrap(location).column; }
uint32_t irvet_location_end_column(const irvet_location* location) noexcept { return unwrap(location).end_column; }
int64_t irvet_location_offset(const irvet_location* location) noexcept {
  const auto& offset = unwrap(location).offset;
  return offset ? static_cast<int64_t>(*offset) : -1;
}
const char* irvet_location_function(const irvet_location* location) noexcept {
  return unwrap(location).function.c_str();
}
const char* irvet_location_excerpt(const irvet_location* location) noexcept {
  return unwrap(location).excerpt.text.c_str();
}
const char* irvet_location_source_file(const irvet_location* location) noexcept {
  const auto& source = unwrap(location).source;
  return source ? source->file.c_str() : "";
}
uint32_t irvet_location_source_line(const irvet_location* location) noexcept {
  const auto& source = unwrap(location).source;
  return source ? source->line : 0;
}
uint32_t irvet_location_source_column(const irvet_location* location) noexcept {
  const auto& source = unwrap(location).source;
  return source ? source->column : 0;
}

const irvet_requirement* irvet_report_requirement(const irvet_report* report, size_t index) noexcept {
  return wrap_item<irvet_requirement>(report->requirements.needs, index);
}
const irvet_entry_point* irvet_report_entry_point(const irvet_report* report, size_t index) noexcept {
  return wrap_item<irvet_entry_point>(report->requirements.entry_points, index);
}
const char* irvet_report_flag(const irvet_report* report, size_t index) noexcept {
  const auto& flags = report->requirements.flags;
  return index < flags.size() ? flags[index].c_str() : nullptr;
}

const char* irvet_requirement_kind(const irvet_requirement* requirement) noexcept {
  return unwrap(requirement).kind.c_str();
}
const char* irvet_requirement_value(const irvet_requirement* requirement) noexcept {
  return unwrap(requirement).value.c_str();
}
const irvet_note* irvet_requirement_reason(const irvet_requirement* requirement, size_t index) noexcept {
  return wrap_item<irvet_note>(unwrap(requirement).reasons, index);
}

const char* irvet_entry_point_name(const irvet_entry_point* entry) noexcept { return unwrap(entry).name.c_str(); }
const char* irvet_entry_point_stage(const irvet_entry_point* entry) noexcept { return unwrap(entry).stage.c_str(); }
uint32_t irvet_entry_point_workgroup_size(const irvet_entry_point* entry, size_t axis) noexcept {
  const auto& size = unwrap(entry).workgroup_size;
  return axis < size.size() ? size[axis] : 0;
}
uint64_t irvet_entry_point_shared_memory_bytes(const irvet_entry_point* entry) noexcept {
  return unwrap(entry).shared_memory_bytes;
}
uint64_t irvet_entry_point_push_constant_bytes(const irvet_entry_point* entry) noexcept {
  return unwrap(entry).push_constant_bytes;
}
