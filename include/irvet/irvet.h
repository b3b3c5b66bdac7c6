/* irvet's C interface.
 *
 * Ownership: the caller must `_destroy` each handle that a function returns as a pointer to non-const; NULL is
 * accepted. Every other pointer is borrowed, and lives as long as the options or the
 * report that it came from. No call keeps the caller's bytes or strings.
 *
 * Threads: one thread at a time may use a validator or change options. Any number may read a report, or create
 * validators from the same options. There is no global state.
 *
 * Strings are null-terminated. They may quote the input, so may contain any bytes; one that does not apply is "".
 * An index that is out of range returns NULL. Handles must not be NULL unless stated. No function throws.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "irvet/export.h"

#ifdef __cplusplus
#define IRVET_NOEXCEPT noexcept
extern "C" {
#else
#define IRVET_NOEXCEPT
#endif

typedef struct irvet_options irvet_options;
typedef struct irvet_device irvet_device;
typedef struct irvet_device_builder irvet_device_builder;
typedef struct irvet_validator irvet_validator;
typedef struct irvet_pipeline irvet_pipeline;
typedef struct irvet_report irvet_report;
typedef struct irvet_diagnostic irvet_diagnostic;
typedef struct irvet_note irvet_note;
typedef struct irvet_location irvet_location;
typedef struct irvet_requirement irvet_requirement;
typedef struct irvet_entry_point irvet_entry_point;

/* One of the IRVET_FORMAT_ values. Any other is taken as IRVET_FORMAT_DETECT. */
typedef int32_t irvet_format;
enum {
  IRVET_FORMAT_DETECT = 0, /* by the magic number, so only for binaries */
  IRVET_FORMAT_SPV = 1,
  IRVET_FORMAT_SPVASM = 2,
  IRVET_FORMAT_MLIR = 3,
  IRVET_FORMAT_MLIRBC = 4,
  IRVET_FORMAT_TOSA = 5,
  IRVET_FORMAT_TIR = 6,
  IRVET_FORMAT_VGF = 7,
  IRVET_FORMAT_JSON = 8 /* the JSON form of a TOSA flatbuffer */
};

typedef enum irvet_severity { IRVET_SEVERITY_ERROR = 0, IRVET_SEVERITY_WARNING = 1 } irvet_severity;

/* MAJOR.MINOR.PATCH */
IRVET_API const char* irvet_version(void) IRVET_NOEXCEPT;

/* By the magic number, or else the suffix of `file_name`, which may be NULL, or else the first words of a text. */
IRVET_API irvet_format irvet_detect_format(const void* bytes, size_t size, const char* file_name) IRVET_NOEXCEPT;

/* The rules under `prefix`, or all if it is NULL, as the text of a new report: the lines of `irvet rules --format
 * json`. */
IRVET_API irvet_report* irvet_list_rules(const char* prefix) IRVET_NOEXCEPT;

/* ---- Options ---- */

/* The defaults of `irvet check`. NULL if memory ran out. */
IRVET_API irvet_options* irvet_options_create(void) IRVET_NOEXCEPT;
IRVET_API void irvet_options_destroy(irvet_options* options) IRVET_NOEXCEPT;
/* Applies one flag of `irvet check` that concerns rules or targets, such as "--target-env" with "vulkan1.3",
 * or "--instruction-numbers" for `irvet_print`.
 * `value` is NULL for a switch. On false, the options are unchanged, and `irvet_options_error` says why. */
IRVET_API bool irvet_options_set(irvet_options* options, const char* flag, const char* value) IRVET_NOEXCEPT;
/* Valid until the next `irvet_options_set`. */
IRVET_API const char* irvet_options_error(const irvet_options* options) IRVET_NOEXCEPT;

/* ---- Vulkan devices ----
 *
 * A device is immutable, so threads can share it. Options keep their own reference, so it can be destroyed at any time.
 * irvet/device.h describes the arguments. The functions that return a handle return NULL if out of memory. */

/* `profile` may be NULL. If the JSON is not a device, `irvet_device_error` of the result says why; otherwise it is "".
 */
IRVET_API irvet_device* irvet_device_parse(const void* json, size_t size, const char* profile) IRVET_NOEXCEPT;
IRVET_API const char* irvet_device_error(const irvet_device* device) IRVET_NOEXCEPT;
IRVET_API const char* irvet_device_name(const irvet_device* device) IRVET_NOEXCEPT;
IRVET_API void irvet_device_destroy(irvet_device* device) IRVET_NOEXCEPT;

/* With `is_logical`, the device has only the features that are set, and not those that its version makes mandatory. */
IRVET_API irvet_device_builder* irvet_device_builder_create(const char* name, uint32_t api_version,
                                                            bool is_logical) IRVET_NOEXCEPT;
IRVET_API void irvet_device_builder_destroy(irvet_device_builder* builder) IRVET_NOEXCEPT;
/* These return false for a name that no rule depends on, and ignore it. */
IRVET_API bool irvet_device_builder_add_extension(irvet_device_builder* builder, const char* extension) IRVET_NOEXCEPT;
IRVET_API bool irvet_device_builder_set(irvet_device_builder* builder, const char* structure, const char* member,
                                        int64_t value) IRVET_NOEXCEPT;
/* It also returns false if out of memory. */
IRVET_API bool irvet_device_builder_add_combination(irvet_device_builder* builder,
                                                    const char* structure) IRVET_NOEXCEPT;
IRVET_API irvet_device* irvet_device_build(const irvet_device_builder* builder) IRVET_NOEXCEPT;

/* Returns false if the device has an error, or if out of memory. "--entry-point" is set with `irvet_options_set`. */
IRVET_API bool irvet_options_add_device(irvet_options* options, const irvet_device* device) IRVET_NOEXCEPT;

typedef enum irvet_rule_scope {
  IRVET_RULE_SCOPE_ALL = 0,
  IRVET_RULE_SCOPE_MODULE = 1,  /* the module's own rules, and whether the devices have what it declares */
  IRVET_RULE_SCOPE_PIPELINE = 2 /* the other rules for devices, and those for specialisation and pipelines */
} irvet_rule_scope;
IRVET_API void irvet_options_set_scope(irvet_options* options, irvet_rule_scope scope) IRVET_NOEXCEPT;

/* A Vulkan profile that covers these results of `irvet_requires`, as the text of a new report. That report is not
 * valid if one of them is not a Vulkan shader. */
IRVET_API irvet_report* irvet_vulkan_profile(const irvet_report* const* reports, size_t count) IRVET_NOEXCEPT;

/* ---- Checking ---- */

/* Copies `options`, which may be NULL for the defaults. A validator keeps its tables from module to module, so reuse
 * it. NULL if memory ran out. */
IRVET_API irvet_validator* irvet_validator_create(const irvet_options* options) IRVET_NOEXCEPT;
/* Replaces the options, and keeps the tables. Returns false if out of memory. */
IRVET_API bool irvet_validator_set_options(irvet_validator* validator, const irvet_options* options) IRVET_NOEXCEPT;
IRVET_API void irvet_validator_destroy(irvet_validator* validator) IRVET_NOEXCEPT;

/* Any input produces a report; NULL means that memory ran out, and the validator can still be used. */
IRVET_API irvet_report* irvet_check(irvet_validator* validator, const void* bytes, size_t size,
                                    irvet_format format) IRVET_NOEXCEPT;
/* Like `irvet_check`, but reports only errors that apply to every target, and adds the minimum target. */
IRVET_API irvet_report* irvet_requires(irvet_validator* validator, const void* bytes, size_t size,
                                       irvet_format format) IRVET_NOEXCEPT;
/* Like `irvet_check`, but reports only errors that prevent reading the module, and adds the module as text. */
IRVET_API irvet_report* irvet_print(irvet_validator* validator, const void* bytes, size_t size,
                                    irvet_format format) IRVET_NOEXCEPT;
/* Like `irvet_check`, and adds a picture for Graphviz as text, with the findings marked: the control flow of SPIR-V or
 * Tint IR, or the operators of TOSA. The text is "" only if the input could not be read. */
IRVET_API irvet_report* irvet_draw(irvet_validator* validator, const void* bytes, size_t size,
                                   irvet_format format) IRVET_NOEXCEPT;
IRVET_API void irvet_report_destroy(irvet_report* report) IRVET_NOEXCEPT;

/* ---- Pipelines ---- */

/* The SPIR-V modules of one Vulkan pipeline. NULL if memory ran out. */
IRVET_API irvet_pipeline* irvet_pipeline_create(void) IRVET_NOEXCEPT;
IRVET_API void irvet_pipeline_destroy(irvet_pipeline* pipeline) IRVET_NOEXCEPT;
/* Adds a copy of a module, and returns false if memory ran out. `name` is for `irvet_location_file`. The stages are its
 * entry points that have the name `entry_point` and a stage among the VkShaderStageFlags `stage`.
 * Either string may be NULL, and `stage` may be 0. */
IRVET_API bool irvet_pipeline_add(irvet_pipeline* pipeline, const void* bytes, size_t size, irvet_format format,
                                  const char* name, const char* entry_point, uint32_t stage) IRVET_NOEXCEPT;
/* These set a specialisation constant of the module that was added last: from bytes, as in VkSpecializationInfo, or
 * from "ID=VALUE", as in "--spec". They return false if there is no module, the text is malformed or memory ran out. */
IRVET_API bool irvet_pipeline_specialize(irvet_pipeline* pipeline, uint32_t spec_id, const void* data,
                                         size_t size) IRVET_NOEXCEPT;
IRVET_API bool irvet_pipeline_set_spec(irvet_pipeline* pipeline, const char* assignment) IRVET_NOEXCEPT;
/* A partial pipeline may have further stages, as a library does. Nothing that they could fix is reported. */
IRVET_API void irvet_pipeline_set_partial(irvet_pipeline* pipeline, bool is_partial) IRVET_NOEXCEPT;
/* Stores a report for each module in `reports`, in the order in which they were added; the caller destroys each.
 * If memory ran out, it returns false and stores none. */
IRVET_API bool irvet_check_pipeline(irvet_validator* validator, const irvet_pipeline* pipeline,
                                    irvet_report** reports) IRVET_NOEXCEPT;
/* The name of the other module that a note points into. */
IRVET_API const char* irvet_location_file(const irvet_location* location) IRVET_NOEXCEPT;

/* ---- Findings ---- */

IRVET_API bool irvet_report_valid(const irvet_report* report) IRVET_NOEXCEPT;
/* "spirv", "tosa" or "tint" */
IRVET_API const char* irvet_report_ir(const irvet_report* report) IRVET_NOEXCEPT;
IRVET_API size_t irvet_report_diagnostic_count(const irvet_report* report) IRVET_NOEXCEPT;
IRVET_API const irvet_diagnostic* irvet_report_diagnostic(const irvet_report* report, size_t index) IRVET_NOEXCEPT;
/* Findings beyond "--max-errors". */
IRVET_API size_t irvet_report_omitted(const irvet_report* report) IRVET_NOEXCEPT;
/* From `irvet_print`, `irvet_draw` and the other functions that make text. */
IRVET_API const char* irvet_report_text(const irvet_report* report) IRVET_NOEXCEPT;

typedef enum irvet_rendering {
  IRVET_RENDER_TEXT = 0,
  IRVET_RENDER_COLORED_TEXT = 1,
  IRVET_RENDER_JSON = 2
} irvet_rendering;
/* What the program would print for an input named `file`, as the text of a new report. */
IRVET_API irvet_report* irvet_render(const irvet_report* report, const char* file,
                                     irvet_rendering rendering) IRVET_NOEXCEPT;

IRVET_API const char* irvet_diagnostic_rule(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API irvet_severity irvet_diagnostic_severity(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const char* irvet_diagnostic_message(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const char* irvet_diagnostic_vuid(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const char* irvet_diagnostic_help(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
/* The name of the device that the finding depends on, and the feature, extension or limit that it lacks. */
IRVET_API const char* irvet_diagnostic_device(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const char* irvet_diagnostic_obstacle(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const irvet_location* irvet_diagnostic_location(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;
IRVET_API const irvet_note* irvet_diagnostic_note(const irvet_diagnostic* diagnostic, size_t index) IRVET_NOEXCEPT;
/* A table of details, such as a struct's layout. Row 0 is the heading. */
IRVET_API const char* irvet_diagnostic_table_cell(const irvet_diagnostic* diagnostic, size_t row,
                                                  size_t column) IRVET_NOEXCEPT;
/* The row that the finding is about, or 0. */
IRVET_API size_t irvet_diagnostic_table_marked_row(const irvet_diagnostic* diagnostic) IRVET_NOEXCEPT;

IRVET_API const char* irvet_note_message(const irvet_note* note) IRVET_NOEXCEPT;
IRVET_API const irvet_location* irvet_note_location(const irvet_note* note) IRVET_NOEXCEPT;

/* Instructions, lines and columns count from 1, and are 0 where they do not apply. */
IRVET_API uint32_t irvet_location_instruction(const irvet_location* location) IRVET_NOEXCEPT;
IRVET_API uint32_t irvet_location_line(const irvet_location* location) IRVET_NOEXCEPT;
IRVET_API uint32_t irvet_location_column(const irvet_location* location) IRVET_NOEXCEPT;
/* Just past the marked text, which ends on the same line. */
IRVET_API uint32_t irvet_location_end_column(const irvet_location* location) IRVET_NOEXCEPT;
/* In bytes, in a binary input; otherwise -1. */
IRVET_API int64_t irvet_location_offset(const irvet_location* location) IRVET_NOEXCEPT;
/* The function that contains it, as the module's text spells it: "%main" or "@main". */
IRVET_API const char* irvet_location_function(const irvet_location* location) IRVET_NOEXCEPT;
/* That line of the module, as text. */
IRVET_API const char* irvet_location_excerpt(const irvet_location* location) IRVET_NOEXCEPT;
/* The place in the source that the module was compiled from. */
IRVET_API const char* irvet_location_source_file(const irvet_location* location) IRVET_NOEXCEPT;
IRVET_API uint32_t irvet_location_source_line(const irvet_location* location) IRVET_NOEXCEPT;
IRVET_API uint32_t irvet_location_source_column(const irvet_location* location) IRVET_NOEXCEPT;

/* ---- The minimum target, from `irvet_requires` ---- */

IRVET_API const irvet_requirement* irvet_report_requirement(const irvet_report* report, size_t index) IRVET_NOEXCEPT;
IRVET_API const irvet_entry_point* irvet_report_entry_point(const irvet_report* report, size_t index) IRVET_NOEXCEPT;
/* The arguments of `irvet check` that select that target. */
IRVET_API const char* irvet_report_flag(const irvet_report* report, size_t index) IRVET_NOEXCEPT;

/* Such as "version", "profile", "extension", "level" or "feature". */
IRVET_API const char* irvet_requirement_kind(const irvet_requirement* requirement) IRVET_NOEXCEPT;
IRVET_API const char* irvet_requirement_value(const irvet_requirement* requirement) IRVET_NOEXCEPT;
IRVET_API const irvet_note* irvet_requirement_reason(const irvet_requirement* requirement, size_t index) IRVET_NOEXCEPT;

IRVET_API const char* irvet_entry_point_name(const irvet_entry_point* entry) IRVET_NOEXCEPT;
IRVET_API const char* irvet_entry_point_stage(const irvet_entry_point* entry) IRVET_NOEXCEPT;
/* `axis` is 0, 1 or 2. It is 0 for a stage that has no workgroups. */
IRVET_API uint32_t irvet_entry_point_workgroup_size(const irvet_entry_point* entry, size_t axis) IRVET_NOEXCEPT;
IRVET_API uint64_t irvet_entry_point_shared_memory_bytes(const irvet_entry_point* entry) IRVET_NOEXCEPT;
IRVET_API uint64_t irvet_entry_point_push_constant_bytes(const irvet_entry_point* entry) IRVET_NOEXCEPT;

#ifdef __cplusplus
}
#endif
