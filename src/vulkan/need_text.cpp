#include "vulkan/need_text.h"

#include <algorithm>

namespace irvet::vulkan {
namespace {

constexpr std::size_t kMaxAlternativesShown = 3;

std::string with_commas(std::int64_t number) {
  std::string text = formatv("{}", number);
  for (std::size_t end = text.size(); end > (number < 0 ? 4U : 3U); end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

/// The name by which a reader knows the operand or instruction at `place`.
std::string name_at(const Module& module, Place place) {
  const auto at = static_cast<Word>(place.offset);
  if (at < kHeaderWords) return {};
  if (place.length != 0) return describe(module.operand_at(at));
  const Inst inst = module.inst_at(at);
  if (is_one_of(inst.op(), Op::ExecutionMode, Op::ExecutionModeId)) return describe(inst[1]);
  if (is_variable(inst.op()) || declares_type(inst.op()) || is_constant(inst.op())) return describe(inst.result());
  const auto* entry = std::partition_point(module.entry_points.begin(), module.entry_points.end(),
                                           [&](const EntryPoint& other) { return other.inst.at() < at; });
  return entry != module.entry_points.end() && entry->inst == inst ? describe(*entry) : describe(inst);
}

std::string fill(std::string_view text, const std::string& argument) {
  return vformatv({text.data(), text.size()}, {format_arg(argument)});
}

bool is_limit(const Need& need) { return !need.any_of.empty() && is_limit(info_of(need.any_of[0].fact).kind); }

std::string name_of(const Need& need, Test test) {
  const FactKind kind = info_of(test.fact).kind;
  if (kind == FactKind::Version) return formatv("Vulkan 1.{}", test.value);
  return std::string(is_mask(kind) ? constant_name(kind, need.amount.value_or(test.value)) : describe(test.fact));
}

std::string phrase_of(const Need& need, Test test) {
  switch (const FactKind kind = info_of(test.fact).kind) {
    case FactKind::Feature: return formatv("the feature {}", test.fact);
    case FactKind::Property: return formatv("the property {}", test.fact);
    case FactKind::Stages:
    case FactKind::Operations: return formatv("{} in {}", name_of(need, test), test.fact);
    case FactKind::Independence: return formatv("{} as the {}", constant_name(kind, test.value), test.fact);
    default: return name_of(need, test);
  }
}

/// Whether the device could have it, but its file is silent. An extension that is not listed is plainly absent.
bool is_unstated(Fact fact, const Device& device) {
  return device.is_from_file && device.defines(fact) && !device.states(fact);
}

/// The width of the numbers that a capability allows, or 0.
Word width_enabled_by(Capability capability, TypeKind kind) {
  if (kind == TypeKind::Float)
    return capability == Capability::Float16 ? 16 : capability == Capability::Float64 ? 64 : 0;
  if (kind != TypeKind::Int) return 0;
  return capability == Capability::Int8    ? 8
         : capability == Capability::Int16 ? 16
         : capability == Capability::Int64 ? 64
                                           : 0;
}

/// An instruction that shows why a module declares `capability`; preferably one in a function, which has a source line.
Inst find_first_use(const Module& module, Capability capability) {
  const auto needs_it = [&](const auto& use) {
    const auto& enablers = use.info().capabilities;
    const Inst inst = module.operand_at(use.at).inst();
    return std::ranges::find(enablers, capability) != enablers.end() && inst.op() != Op::Capability ? inst : Inst();
  };
  const bool is_for_type =
      width_enabled_by(capability, TypeKind::Int) + width_enabled_by(capability, TypeKind::Float) != 0;
  if (is_for_type && !module.functions.empty())
    for (Inst inst = module.functions[0].inst; inst; inst = inst.next())
      if (const Type& scalar = inst.type().scalar();
          scalar && scalar.width != 0 && scalar.width == width_enabled_by(capability, scalar.kind))
        return inst;
  for (const auto& use : module.instructions_used)
    if (const Inst inst = needs_it(use)) return inst;
  for (const auto& use : module.enumerants_used)
    if (const Inst inst = needs_it(use)) return inst;
  return {};
}

}  // namespace

std::string describe_lack(const Need& need, const Device& device) {
  if (need.any_of.size() == 1 && need.any_of[0].fact == Fact::apiVersion)
    return formatv("{}, but {} has 1.{}", name_of(need, need.any_of[0]), device.name, device[Fact::apiVersion]);
  std::vector<std::string> phrases;
  for (const Test test : need.any_of.first(std::min(need.any_of.size(), kMaxAlternativesShown)))
    phrases.push_back(phrase_of(need, test));
  if (need.any_of.size() > kMaxAlternativesShown) phrases.back() = "a similar one";
  const bool is_silent = std::ranges::any_of(need.any_of, [&](Test test) { return is_unstated(test.fact, device); });
  return formatv("{}, which {} missing on {}{}", join_list(phrases, "or"), phrases.size() == 1 ? "is" : "are",
                 device.name, is_silent ? " (its file does not state this)" : "");
}

std::string obstacle_of(const Need& need) { return name_of(need, need.any_of[0]); }

std::string NeedText::subject() const {
  const std::string name = name_at(module_, need_.place);
  return is_limit(need_) ? name : fill(need_.kind->text, name);
}

std::string NeedText::message(const Device& device) const {
  if (need_.any_of.empty())
    return formatv("{} is not allowed by Vulkan, so the module cannot run on {}", subject(), device.name);
  if (!is_limit(need_)) return formatv("{} needs {}", subject(), describe_lack(need_, device));
  const Test test = need_.any_of[0];
  return formatv("{} needs {}, but {} has {}{}", subject(),
                 fill(need_.kind->text, with_commas(need_.value_for(test, device))), device.name,
                 with_commas(device[test.fact]),
                 device.is_from_file && !device.states(test.fact)
                     ? " (its file does not state this limit, so this is Vulkan's guarantee)"
                     : "");
}

void NeedText::add_details(Finding finding, const Device& device) {
  finding.on_device(device.name, need_.any_of.empty() ? subject() : obstacle_of(need_));
  if (need_.related.exists())
    finding.note(need_.related, "{} is declared here", name_at(module_, need_.related)).declared_at(need_.related);
  if (is_limit(need_)) finding.note({}, "the device's limit is {}", need_.any_of[0].fact);
  const Operand operand = module_.operand_at(static_cast<Word>(need_.place.offset));
  if (need_.place.offset < kHeaderWords || operand.kind() != OperandKind::Capability) return;
  if (!first_use_) first_use_ = find_first_use(module_, operand.as<Capability>());
  if (*first_use_) finding.note(*first_use_, "{} uses it here", *first_use_).declared_at(*first_use_);
}

}  // namespace irvet::vulkan
