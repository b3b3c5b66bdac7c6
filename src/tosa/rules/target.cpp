// The profiles, extensions and version that operators require of the target.
#include <bit>

#include "tosa/rules/needs.h"
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kProfile{"tosa.target.profile",
                        "The target must have a profile that supports each operator and its types", "TOSA 1.0, 1.6"};
constexpr Rule kExtension{"tosa.target.extension",
                          "The target must have each extension that an operator and its types require",
                          "TOSA 1.0, 1.6"};
constexpr Rule kVersion{"tosa.target.version",
                        "The target's version must support each extension and type combination in use",
                        "TOSA 1.0, 1.5"};
constexpr Rule kConstantOperand{"tosa.target.constant-operand",
                                "Without the dynamic extension, compile-time constant operands must be constants",
                                "TOSA 1.0, EXT-DYNAMIC"};
constexpr Rule kShapeOperand{"tosa.target.shape-operand",
                             "A shape must come from const_shape or another shape operator", "TOSA 1.0, 2.18"};
constexpr Rule kRoundingMode{"tosa.target.rounding-mode",
                             "The target must have the extension that a rounding mode requires",
                             "TOSA 1.0, EXT-DOUBLEROUND and EXT-INEXACTROUND"};
constexpr Rule kShiftRounding{"tosa.target.shift-rounding", "A rounding right shift requires the integer profile",
                              "TOSA 1.1 draft, ARITHMETIC_RIGHT_SHIFT", RuleTier::SpecOnly};
constexpr Rule kControlFlowProfile{"tosa.target.control-flow-profile",
                                   "The controlflow extension requires a base profile", "TOSA 1.0, EXT-CONTROLFLOW",
                                   RuleTier::SpecOnly};

Features lowest(Features features) { return features & (0 - features); }

std::vector<std::string_view> names_of(Features features) {
  std::vector<std::string_view> names;
  for (; features; features &= features - 1) names.push_back(feature_name(lowest(features)));
  return names;
}

std::string flag_value(Features features) {
  std::string value;
  for (const std::string_view name : names_of(features)) value += formatv("{}{}", value.empty() ? "" : ",", name);
  return value;
}

struct TypeList {
  std::span<const Scalar> types;
};
std::string describe(const TypeList& list) {
  return list.types.empty() ? "the operator" : formatv("use with {}", join_list(list.types, "and"));
}

template <typename What>
void collect(const Site& site, Features need, const What& what, Features condition = 0) {
  const auto why = [&] { return formatv("{}", what); };
  if (need & kProfiles) site.model.needs->add((need & kProfiles) | condition, site, why);
  for (Features rest = need & ~kProfiles; rest; rest &= rest - 1)
    site.model.needs->add(lowest(rest) | condition, site, why);
}

/// Whether the target has `extension`, which `what` needs. Always true while requirements are being collected.
template <typename What>
bool has_extension(const Site& site, Features extension, const What& what) {
  if (site.model.needs) collect(site, extension, what);
  return site.model.needs || (site.model.target & extension);
}

void advise_extensions(const Finding& finding, Features target, Features missing) {
  if (!finding.is_kept()) return;
  if (target & kMxfp) target &= ~kMxfpParts;
  const bool is_too_old = (missing & kExtensionsSince1_1) && !(target & kVersion1_1);
  finding.help("if the device supports this, check with {}--extensions {}",
               is_too_old ? "--tosa-version 1.1.draft " : "", flag_value((target | missing) & kExtensions));
}

template <typename What>
void report_old_target(const Site& site, const What& what) {
  site.fail(kVersion, "{} requires TOSA 1.1, but the target is 1.0", what)
      .help("if the device supports this, check with --tosa-version 1.1.draft");
}

bool is_constant(Value value) {
  const Op producer = value.producer();
  return producer && (producer.code() == OpCode::Const || producer.code() == OpCode::ArithConstant);
}

}  // namespace

extern constexpr RuleList kTargetRules{&kControlFlowProfile, &kProfile,      &kExtension,    &kVersion,
                                       &kConstantOperand,    &kShapeOperand, &kRoundingMode, &kShiftRounding};

void check_target(Model& model, Features target, Place place) {
  const Features too_new = target & kVersion1_1 ? 0 : target & kExtensionsSince1_1;
  if (!too_new) return;
  model.sink
      .report(kVersion, place, "the target is TOSA 1.0, which has no extension {}", join_list(names_of(too_new), "or"))
      .help("check with --tosa-version 1.1.draft");
}

bool check_operator_edition(const Site& site) {
  if (site.spec.since <= site.model.newest) return true;
  site.fail(kVersion, "the operator is newer than MLIR 22's draft of TOSA 1.1, which --compat follows")
      .help("check without --compat");
  return false;
}

void check_draft_support(const Site& site, std::string_view what) {
  if (site.model.needs) return collect(site, kVersion1_1, what);
  if (site.is_strict() && !(site.model.target & kVersion1_1)) report_old_target(site, what);
}

void collect_type_support(const Site& site, Features released, Features draft, std::span<const Scalar> types) {
  const TypeList what{types};
  released = with_implied(released);
  draft = with_implied(draft);
  if (released == draft) return collect(site, released, what);
  collect(site, released & kVersion1_1, what);
  collect(site, released & ~kVersion1_1, what, Needs::kIfReleased);
  collect(site, draft & ~kVersion1_1, what, Needs::kIfDraft);
}

void check_type_support(const Site& site, Features need, std::span<const Scalar> types) {
  const TypeList what{types};
  const Features whole = with_implied(need);
  if (site.model.needs) return collect(site, whole, what);
  if (!site.is_strict()) return;
  const Features target = site.model.target;
  if (const Features missing = whole & kExtensions & ~target) {
    const Finding finding =
        site.fail(kExtension, "{} requires the extension{} {}, which the target does not have", what,
                  std::has_single_bit(missing) ? "" : "s", join_list(names_of(missing), "and"));
    advise_extensions(finding, target, missing);
    if (finding.is_error()) return;
  }
  if (!(whole & kProfiles & target)) {
    site.fail(need == kControlFlow ? kControlFlowProfile : kProfile,
              "{} requires the profile {}, which the target does not have", what,
              join_list(names_of(whole & kProfiles), "or"));
  } else if (need & kVersion1_1 & ~target) {
    site.spec.since == Edition::V1_0 ? report_old_target(site, what) : report_old_target(site, TypeList{});
  }
}

void check_constant_operands(const Site& site) {
  for (std::size_t i = 0; i < site.operands.size(); ++i) {
    const Argument operand = site.input(i);
    if (operand.parameter.form == Parameter::Form::Shape) {
      const Op producer = operand.value.producer();
      site.require(producer && operator_of(producer.code()).topic == Topic::Shape, kShapeOperand,
                   "{} must come from const_shape or another shape operator", operand);
    } else if (operand.parameter.is_always_constant) {
      site.require(is_constant(operand.value), kConstantOperand, "{} must be a constant", operand);
    } else if (operand.parameter.is_constant && !is_constant(operand.value)) {
      const std::string_view name = operand.parameter.name;
      if (has_extension(site, kDynamic, Deferred{"non-constant {}", {format_arg(name)}})) continue;
      const Finding finding = site.fail(
          kConstantOperand, "{} must be a constant, because the target does not have the extension dynamic", operand);
      site.point_to(finding, operand);
      advise_extensions(finding, site.model.target, kDynamic);
    }
  }
}

void check_rounding_support(const Site& site) {
  const std::string_view mode = site.text(Key::RoundingMode);
  const Features extension = mode == "DOUBLE_ROUND" ? kDoubleRound : mode == "INEXACT_ROUND" ? kInexactRound : 0;
  if (!extension || has_extension(site, extension, mode)) return;
  advise_extensions(site.fail(kRoundingMode, "{} requires the extension {}, which the target does not have", mode,
                              feature_name(extension)),
                    site.model.target, extension);
}

void check_shift_rounding_support(const Site& site) {
  // For the other types, the table of supported types already requires the profile.
  if (!site.flag(Key::Round) || site.input().scalar() != Scalar::I64 || !site.model.sink.wants(kShiftRounding)) return;
  if (site.model.needs) return collect(site, kProInt, "rounding");
  site.require(!site.is_strict() || (site.model.target & kProInt), kShiftRounding,
               "rounding requires the profile pro_int, which the target does not have");
}

}  // namespace irvet::tosa
