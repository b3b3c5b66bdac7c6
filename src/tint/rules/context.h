// The state that the rules share while one module is checked.
#pragma once

#include <array>
#include <cstdint>

#include "base/platform.h"
#include "irvet/tint_options.h"
#include "tint/ir/describe.h"
#include "tint/ir/module.h"
#include "tint/ir/overloads.h"
#include "tint/reporter.h"

namespace irvet::tint {

/// What a use of a value would find at this point of the walk.
enum class Visibility : std::uint32_t {
  Hidden,        ///< not in scope; or a constant that has not been checked yet
  Visible,       ///< a use needs no further check
  Poison,        ///< it has a reported error, or belongs to a dialect: it passes every check
  RootValue,     ///< an override or a module-scope let
  RootOnly,      ///< an expression over overrides
  RootVariable,  ///< `detail` is its index in `globals`
  Skipped,       ///< the `continue` in `detail` can jump over its definition
};

struct ValueState {
  Visibility visibility : 3;
  std::uint32_t detail : 29;  // enough for the instructions of kMaxTextBytes
};

enum class Verdict : std::uint8_t { Unchecked, Usable, Opaque, Faulty };

struct TypeState {
  Verdict verdict = Verdict::Unchecked;
  bool is_valid_result = false;  ///< an earlier result of this type passed all checks
  // So that the members of a struct are checked once, however often it is used:
  std::array<bool, 2> has_checked_interpolation{};  ///< outside and inside something with a location
  std::array<bool, 2> has_checked_annotations{};    ///< without and with one on the struct as a whole
};

/// A module-scope variable.
struct Global {
  Value value{};
  AttributeSet attributes{};
  Function last_user{};
  bool is_tracked = false;  ///< some rule needs to know which entry points use it
};

struct GlobalUse {
  std::uint32_t global = 0;
  std::uint32_t at = 0;
};

struct Call {
  Function callee{};
  std::uint32_t at = 0;
};

/// An instruction that some stages do not have.
struct StageLimit {
  Instruction instruction{};
  Stages stages;
};

/// What the walk saw in one function's own body.
struct Summary {
  Range calls;
  Range global_uses;
  Range stage_limits;
  bool reaches_tracked = false;  ///< it, or a function that it calls at any depth, uses a tracked global
};

/// Where a feature was first needed.
struct FeatureUse {
  std::array<Place, 3> places;
  std::uint32_t count = 0;
};

/// A feature that is needed only if its alternative is not needed elsewhere.
struct FallbackUse {
  TintFeature feature{};
  TintFeature alternative{};
  Place place;
};

/// A set of places, keyed by offset.
class PlaceSet {
 public:
  bool contains(Place place) const {
    const std::uint32_t key = key_of(place);
    return keys_.find(hash_of(key), [&](std::uint32_t known) { return known == key; }) != 0;
  }
  void insert(Place place) {
    const std::uint32_t key = key_of(place);
    keys_.slot(hash_of(key), [&](std::uint32_t known) { return known == key; }) = key;
  }
  void clear() { keys_.clear(); }

 private:
  /// Never 0: an offset is at most kMaxTextBytes, or is -1 for a value that was built without a name.
  static std::uint32_t key_of(Place place) { return static_cast<std::uint32_t>(place.offset + 2); }
  static std::uint32_t hash_of(std::uint32_t key) { return static_cast<std::uint32_t>(mix(key, 0)); }

  HashIndex<std::uint32_t> keys_;
};

class Context {
 public:
  explicit Context(const Module& checked) : module(checked) {}
  void start(Reporter& reporter, TintFeatures allowed);

  template <typename... Args>
  IRVET_COLD Finding report(const Rule& rule, Place place, FormatString<Args...> format, const Args&... args) const {
    return reporter_->vreport(rule, place, format_text(format), {format_arg(args)...});
  }
  /// The same, unless `feature` is allowed.
  template <typename... Args>
  Finding report_unless(TintFeature feature, const Rule& rule, Place place, FormatString<Args...> format,
                        const Args&... args) {
    if (uses(feature, place)) return {};
    return suggest(feature, reporter_->vreport(rule, place, format_text(format), {format_arg(args)...}));
  }
  static Finding suggest(TintFeature feature, const Finding& finding);
  Reporter& reporter() const { return *reporter_; }

  bool allows(TintFeature feature) const { return allowed_.has(feature); }
  /// Records that the module needs `feature` at `place`, and returns whether it is allowed.
  bool uses(TintFeature feature, Place place);
  /// The same, where either feature is enough.
  bool uses_either(TintFeature feature, TintFeature alternative, Place place);
  /// The uses of each feature, indexed by it. Only the features in the minimal sufficient set have any.
  std::array<FeatureUse, kTintFeatureNames.size()> feature_uses() const;

  TypeName name(Type type) const { return {module, type}; }
  ValueName name(Value value) const { return {module, value}; }
  ValueName name(Function named) const { return {module, module[named].value}; }
  Place place(Value declared) const { return token_at(module[declared].range.begin - 1); }
  Place place(Function declared) const { return place(module[declared].value); }
  Place type_place(Value declared) const { return token_at(module[declared].range.end + 1); }
  /// Adds a note on where `value` is declared, unless it is a constant.
  Finding note_declaration(const Finding& finding, Value value) const;

  Type type_of(Operand operand) const { return module[operand.value].type; }
  /// Whether a value of type `found` can be used as a `expected`, or either type has a reported error.
  bool fits(Type found, Type expected) const { return found == expected || !is_valid(found) || !is_valid(expected); }
  bool is_valid(Type type) const {
    return type != Type::None && !module[type].has(kContainsOpaque) && types[type].verdict != Verdict::Faulty;
  }

  const Module& module;
  Function function{};            ///< the current function; None in the root block
  bool is_in_root_block = false;  ///< directly, not in a block nested there
  Table<Value, ValueState> values;
  Table<Type, TypeState> types;
  Table<Function, Summary> summaries;
  FlatVector<Global> globals;
  FlatVector<GlobalUse> global_uses;
  FlatVector<Call> calls;
  FlatVector<StageLimit> stage_limits;
  FlatVector<std::pair<std::uint32_t, Value>> override_ids;
  FlatVector<Operand> pending_constants;  ///< composites whose elements are still to be checked
  PlaceSet faulty_items;                  ///< the inputs and outputs that already have an error

 private:
  Reporter* reporter_ = nullptr;
  TintFeatures allowed_;
  std::array<FeatureUse, kTintFeatureNames.size()> feature_uses_{};
  FlatVector<FallbackUse> fallback_uses_;
};

/// An unpacked instruction with the right number of operands and results, all of them usable.
struct Checked {
  Instruction handle;
  const InstructionData& data;
  std::span<const Operand> operands;
  Value result;  ///< the first; Undef if there is none
  Type result_type;

  Place place() const { return token_at(data.at); }
};

inline Place place_of(Operand operand) { return token_at(operand.at); }

}  // namespace irvet::tint
