// SPIRV-Tools' three functions that validate, for a program to preload.
#include <irvet/validator.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <string>

#include "real_library.h"

namespace irvet::spirv_tools {
namespace {

/// The first prefix that matches a rule gives its result. The real validator's choice between an invalid id and invalid
/// data varies from check to check, so these follow its usual one for each topic.
// clang-format off
constexpr std::pair<std::string_view, spv_result_t> kResults[] = {
    {"input.", SPV_ERROR_INVALID_BINARY},                    {"spirv.binary.", SPV_ERROR_INVALID_BINARY},
    {"spirv.id.bound", SPV_ERROR_INVALID_BINARY},            {"spirv.version.reserved", SPV_ERROR_INVALID_BINARY},
    {"spirv.entry-point.missing", SPV_ERROR_INVALID_BINARY}, {"spirv.call.recursion", SPV_ERROR_INVALID_BINARY},
    {"spirv.constant.high-bits", SPV_ERROR_INVALID_VALUE},   {"spirv.capability.", SPV_ERROR_INVALID_CAPABILITY},
    {"spirv.extension.missing", SPV_ERROR_MISSING_EXTENSION},
    {"spirv.extension.", SPV_ERROR_WRONG_VERSION},           {"spirv.version.", SPV_ERROR_WRONG_VERSION},
    {"spirv.layout.", SPV_ERROR_INVALID_LAYOUT},             {"spirv.variable.storage-class", SPV_ERROR_INVALID_LAYOUT},
    {"spirv.structure.", SPV_ERROR_INVALID_CFG},             {"spirv.flow.", SPV_ERROR_INVALID_CFG},
};
constexpr std::string_view kIdTopics[] = {
    "annotation", "array-length", "block-layout", "call", "chain", "component", "constant", "cooperative-memory",
    "cooperative-vector", "debug", "decoration", "entry-point", "float-control", "function", "heap", "id", "import",
    "interface", "interpolation", "linkage", "memory", "memory-operand", "non-semantic", "phi", "pointer", "reflection",
    "resource", "small-type", "storage", "tensor-addressing", "undefined", "variable",
};
// clang-format on

spv_result_t result_of(std::string_view rule) {
  for (const auto& [prefix, result] : kResults)
    if (rule.starts_with(prefix)) return result;
  const std::size_t start = rule.find('.') + 1;
  const std::string_view topic = rule.substr(start, rule.rfind('.') - start);
  return std::ranges::count(kIdTopics, topic) != 0 ? SPV_ERROR_INVALID_ID : SPV_ERROR_INVALID_DATA;
}

void say_once(const char* reason) {
  static std::once_flag once;
  std::call_once(once, [&] { std::fprintf(stderr, "irvet: %s, so SPIRV-Tools' own validator is used\n", reason); });
}

const PrivateFields* private_fields() {
  // Never destroyed, as another thread or a static destructor may still validate.
  static const PrivateFields* const fields = []() -> const PrivateFields* {
    try {
      return new PrivateFields;
    } catch (const std::exception& error) {
      say_once(error.what());
      return nullptr;
    }
  }();
  return fields;
}

spv_result_t deliver(const Diagnostic& error, const MessageConsumer& consumer, spv_diagnostic* diagnostic) {
  std::string message = error.vuid.empty() ? error.message : "[" + error.vuid + "] " + error.message;
  message.append(" [").append(error.rule).append("]");
  if (!error.location.excerpt.text.empty()) message.append("\n  ").append(error.location.excerpt.text).append("\n");
  std::ranges::replace_if(
      message, [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; }, '?');
  spv_position_t position{.index = error.location.instruction};
  if (diagnostic) {
    *diagnostic = IRVET_REAL(spvDiagnosticCreate)(&position, message.c_str());
  } else if (consumer) {
    consumer(SPV_MSG_ERROR, "input", position, message.c_str());
  }
  return result_of(error.rule);
}

/// `pass_on` calls the real function.
template <typename PassOn>
spv_result_t validate(spv_const_context context, spv_const_validator_options options, const std::uint32_t* words,
                      std::size_t count, spv_diagnostic* diagnostic, const PassOn& pass_on) noexcept try {
  const PrivateFields* const fields = context && words ? private_fields() : nullptr;
  const std::optional<SpirvOptions> target = fields ? fields->read(context, options) : std::nullopt;
  if (fields && !target) say_once("the target environment is unknown");
  if (!target) return pass_on();

  if (diagnostic) *diagnostic = nullptr;
  thread_local Validator validator;
  validator.set_options({.strictness = Strictness::Compat, .spirv = *target});
  const Report report = validator.check({reinterpret_cast<const char*>(words), count * sizeof *words}, Format::Spv);
  const auto error = std::ranges::find(report.diagnostics, Severity::Error, &Diagnostic::severity);
  return error == report.diagnostics.end() ? SPV_SUCCESS : deliver(*error, fields->consumer_of(context), diagnostic);
} catch (const std::bad_alloc&) {
  return SPV_ERROR_OUT_OF_MEMORY;
} catch (...) {
  return SPV_ERROR_INTERNAL;
}

}  // namespace
}  // namespace irvet::spirv_tools

using irvet::spirv_tools::validate;

spv_result_t spvValidateBinary(spv_const_context context, const uint32_t* words, size_t num_words,
                               spv_diagnostic* diagnostic) {
  return validate(context, nullptr, words, num_words, diagnostic,
                  [&] { return IRVET_REAL(spvValidateBinary)(context, words, num_words, diagnostic); });
}

spv_result_t spvValidate(spv_const_context context, spv_const_binary binary, spv_diagnostic* diagnostic) {
  return spvValidateBinary(context, binary->code, binary->wordCount, diagnostic);
}

spv_result_t spvValidateWithOptions(spv_const_context context, spv_const_validator_options options,
                                    spv_const_binary binary, spv_diagnostic* diagnostic) {
  return validate(context, options, binary->code, binary->wordCount, diagnostic,
                  [&] { return IRVET_REAL(spvValidateWithOptions)(context, options, binary, diagnostic); });
}
