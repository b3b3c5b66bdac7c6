// Which types are valid. Each is checked once, where it is first used.
#include <bit>

#include "base/suggest.h"
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kMissing{"tint.type.missing", "Every value must have a type", "Tint IR, types", RuleTier::Essential};
constexpr Rule kUnknown{"tint.type.unknown", "A type must be a core type, or a struct that is defined before its use",
                        "Tint IR, types"};
constexpr Rule kAmbiguous{"tint.type.ambiguous",
                          "Values are not checked if a struct and a scalar share the name of their type",
                          "Tint IR, types", RuleTier::Notice};
constexpr Rule kFeature{"tint.type.feature", "An optional type requires its --allow feature", "Tint IR, types"};
constexpr Rule kAbstract{"tint.type.abstract", "Abstract numeric types must not appear in the IR", "WGSL 6.2.1"};
constexpr Rule kDepth{"tint.type.depth", "Composite types must be nested at most 255 levels deep", "Tint IR, limits",
                      RuleTier::Essential};
constexpr Rule kElement{"tint.type.element", "A type's element type must be one that it supports", "WGSL 6.2 and 6.6"};
constexpr Rule kCount{"tint.type.count",
                      "A length must be positive and of the right kind, and a buffer's size must be aligned",
                      "WGSL 6.2.9"};
constexpr Rule kOverrideCount{"tint.type.override-count",
                              "A non-constant length must be an integer defined in the root block", "WGSL 6.2.9"};
constexpr Rule kDimension{"tint.type.texture-dimension", "A texture must have a dimension that its kind supports",
                          "WGSL 6.6"};
constexpr Rule kTypeAccess{"tint.type.pointer-access", "A pointer must have the access mode of its address space",
                           "WGSL 14.3"};
constexpr Rule kSpace{"tint.type.pointer-space", "A pointer's store type must be allowed in its address space",
                      "WGSL 14.3"};
constexpr Rule kMember{"tint.struct.member-type", "A member must be plain data, and only the last may be runtime-sized",
                       "WGSL 6.2.10"};
constexpr Rule kLayout{"tint.struct.layout", "A member must be at least as large and as aligned as its type",
                       "WGSL 14.4"};
constexpr Rule kMatrixLayout{
    "tint.struct.matrix-layout",
    "@row_major and @matrix_stride require --allow struct-matrix-decorations, and a matrix member", "Tint IR, types"};

constexpr std::uint32_t kMaxDepth = 255;

bool is_too_deep(const TypeData& type) { return type.depth > kMaxDepth + (type.is_view() ? 1 : 0); }

struct GatedType {
  Kind kind;
  TintFeature feature;
};
constexpr GatedType kGatedTypes[] = {
    {Kind::I8, TintFeature::Integers8Bit},      {Kind::U8, TintFeature::Integers8Bit},
    {Kind::U16, TintFeature::Integers16Bit},    {Kind::U64, TintFeature::Integers64Bit},
    {Kind::F16, TintFeature::Floats16Bit},      {Kind::Buffer, TintFeature::BufferTypes},
    {Kind::Reference, TintFeature::RefTypes},   {Kind::SwizzleView, TintFeature::SwizzleView},
    {Kind::Dialect, TintFeature::NonCoreTypes},
};

/// One type, with the place where it is spelled and the use that led there.
class TypeCheck {
 public:
  TypeCheck(Context& context, Type type, Place place, Place use)
      : context_(context), module_(context.module), type_(type), data_(module_[type]), place_(place), use_(use) {}

  /// False if the type has an error. Its parts have been checked first, so this does not recurse through them.
  bool run() {
    Verdict& verdict = context_.types[type_].verdict;
    if (verdict != Verdict::Unchecked) return verdict != Verdict::Faulty;
    if (type_ == Type::None) return !report(kMissing, "expected a type, but found 'undef'").is_error();
    if (is_too_deep(data_)) {
      report(kDepth, "{} is nested more than {} levels deep", name(), kMaxDepth);
    } else {
      check_feature();
      check_kind();
    }
    verdict = !is_valid_ ? Verdict::Faulty : data_.has(kContainsOpaque) ? Verdict::Opaque : Verdict::Usable;
    return is_valid_;
  }

 private:
  TypeName name() const { return context_.name(type_); }
  const TypeData& element() const { return module_[data_.element]; }

  Finding with_use(const Finding& finding) const {
    return place_.offset == use_.offset ? finding : finding.note(use_, "the struct is first used here");
  }
  template <typename... Args>
  Finding report(const Rule& rule, FormatString<Args...> format, const Args&... args) {
    const Finding finding = context_.reporter().vreport(rule, place_, format_text(format), {format_arg(args)...});
    is_valid_ &= !finding.is_error();
    return with_use(finding);
  }

  /// Checks `part`, and returns whether the containing type's rules can be applied to it.
  bool check_part(Type part) {
    if (module_[part].kind == Kind::Dialect) return false;
    if (module_[part].kind == Kind::Reference) {
      report(kElement, "the reference type {} cannot be part of another type", context_.name(part));
      return false;
    }
    const bool is_part_valid = TypeCheck(context_, part, place_, use_).run();
    is_valid_ &= is_part_valid;
    return is_part_valid && !module_[part].is_opaque();
  }

  void require_element(bool is_allowed, std::string_view expected) {
    if (!is_allowed && !element().is_opaque())
      report(kElement, "{} has element type {}, but can only contain {}", name(), context_.name(data_.element),
             expected);
  }

  void check_feature() {
    for (const GatedType& gated : kGatedTypes)
      if (gated.kind == data_.kind)
        with_use(context_.report_unless(gated.feature, kFeature, place_, "the type {} is not allowed", name()));
  }

  void check_kind() {
    constexpr SetOf<Kind> kSampleTypes{Kind::I32, Kind::U32, Kind::F32};
    switch (data_.kind) {
      case Kind::AbstractInt:
      case Kind::AbstractFloat:
        report(kAbstract, "{} is not allowed in the IR, where every type must be concrete", name())
            .help("use i32, u32, f32 or f16");
        return;
      case Kind::Vector:
        if (check_part(data_.element)) require_element(element().is_scalar(), "scalars");
        return;
      case Kind::Matrix:
        if (check_part(data_.element) && !is_float(data_.scalar) && !data_.has(kContainsOpaque))
          report(kElement, "{} has element type {}, but can only contain f32 or f16", name(),
                 context_.name(element().element));
        return;
      case Kind::Atomic: {
        const bool is_pair = element().kind == Kind::Vector && element().count == 2 && element().scalar == Kind::U32;
        return require_known_element(is_pair || SetOf{Kind::I32, Kind::U32, Kind::U64}.has(element().kind),
                                     "i32, u32, u64 or vec2<u32>");
      }
      case Kind::Array:
        if (check_part(data_.element)) require_element(element().has(kCreationFixed), "data of a constant size");
        return check_count();
      case Kind::Buffer: return check_buffer();
      case Kind::BindingArray: return check_binding_array();
      case Kind::ResourceTable: check_part(data_.element); return;
      case Kind::Pointer:
      case Kind::Reference:
      case Kind::SwizzleView: return check_view();
      case Kind::LeftMatrix:
      case Kind::RightMatrix:
      case Kind::ResultMatrix:
        if (element().kind != Kind::I8 && element().kind != Kind::U8 && check_part(data_.element))
          require_element(is_float(element().kind) || kSampleTypes.has(element().kind), "f32, f16, i32, u32, i8 or u8");
        return;
      case Kind::InputAttachment:
      case Kind::SampledTexture:
      case Kind::MultisampledTexture:
        require_known_element(kSampleTypes.has(element().kind), "f32, i32 or u32");
        return check_dimension();
      case Kind::DepthTexture:
      case Kind::DepthMultisampledTexture:
      case Kind::StorageTexture: return check_dimension();
      case Kind::Struct: return check_struct();
      case Kind::Undeclared: return check_undeclared();
      case Kind::Ambiguous:
        report(kAmbiguous, "{} may be the scalar or the struct, so instructions that use this type are not checked",
               name())
            .note(place_of(module_.types.declaration(type_).name), "the struct is defined here")
            .help("rename the struct");
        return;
      default: return;
    }
  }

  /// For an element that needs no feature here.
  void require_known_element(bool is_allowed, std::string_view expected) {
    if (element().kind == Kind::Undeclared) check_part(data_.element);
    require_element(is_allowed, expected);
  }

  void check_undeclared() {
    if (context_.uses(TintFeature::NonCoreTypes, place_)) return;
    if (module_.lost_definitions) return;
    const Finding finding = report(kUnknown, "unknown type {}", name());
    if (!finding.is_kept()) return;
    constexpr std::uint32_t kMaxCandidates = 200;
    constexpr std::size_t kMaxLetters = 40;
    NearestName nearest(module_.spelling(module_.types.declaration(type_).name).substr(0, kMaxLetters));
    for (const std::string_view keyword : std::span(kKindNames).first(index_of(Kind::AbstractInt)))
      nearest.offer(keyword);
    for (const Type other : Handles<Type>({0, std::min(module_.types.size(), kMaxCandidates)}))
      if (module_[other].kind == Kind::Struct) nearest.offer(module_.spelling(module_.types.declaration(other).name));
    if (nearest.best().empty()) {
      finding.help("define the struct above, or pass --allow non-core-types if it is a back end's own type");
    } else if (nearest.best() == describe(name())) {
      finding.help("move the struct's definition above this use");
    } else {
      finding.help("did you mean '{}'?", nearest.best());
    }
  }

  void check_count() {
    if (data_.extent == Extent::Fixed && data_.count == 0)
      report(kCount, "{} is empty, but needs at least one element", name());
    if (data_.extent != Extent::Override) return;
    const Value count{data_.count};
    const Visibility visibility = context_.values[count].visibility;
    if (visibility == Visibility::Poison || module_.lost_definitions) {
      is_valid_ = false;
    } else if (visibility < Visibility::RootValue || visibility > Visibility::RootVariable) {
      context_.note_declaration(
          report(kOverrideCount, "the length of {} is not defined in the root block above this use", name()), count);
    } else if (const Type type = module_[count].type; !is_integer(module_[type].kind)) {
      context_.note_declaration(
          report(kOverrideCount, "the length of {} has type {}, but must be an integer", name(), context_.name(type)),
          count);
    }
  }

  void check_buffer() {
    if (data_.extent != Extent::Fixed) return check_count();
    if (data_.count % 2 != 0) {
      report(kCount, "the size of {} is odd, but must be a multiple of 4, or of 2 with 16-bit types", name());
    } else if (data_.count % 4 != 0 &&
               !context_.uses_either(TintFeature::Floats16Bit, TintFeature::Integers16Bit, place_)) {
      Context::suggest(TintFeature::Floats16Bit, report(kCount, "the size of {} is not a multiple of 4", name()));
    }
  }

  void check_binding_array() {
    if (data_.extent != Extent::Fixed) {
      report(kCount, "{} needs a constant length", name());
    } else {
      check_count();
    }
    if (check_part(data_.element) && element().kind != Kind::SampledTexture &&
        !context_.uses(TintFeature::NonCoreTypes, place_))
      require_element(false, "sampled textures");
  }

  void check_dimension() {
    const Dimension dimension = data_.dimension;
    const bool is_cube = dimension == Dimension::Cube || dimension == Dimension::CubeArray;
    const bool is_multisampled =
        data_.kind == Kind::MultisampledTexture || data_.kind == Kind::DepthMultisampledTexture;
    std::string_view expected;
    if (is_multisampled && dimension != Dimension::D2) expected = "2d";
    if (data_.kind == Kind::StorageTexture && (is_cube || dimension == Dimension::None))
      expected = "1d, 2d, 2d_array or 3d";
    if (data_.kind == Kind::DepthTexture && !is_cube && dimension != Dimension::D2 && dimension != Dimension::D2Array)
      expected = "2d, 2d_array, cube or cube_array";
    if (!expected.empty() && is_valid_) report(kDimension, "the dimension of {} must be {}", name(), expected);
  }

  void check_view() {
    const bool is_store_type_known = check_part(data_.element);
    if (data_.kind == Kind::SwizzleView && (data_.count < 2 || data_.count > 4 || data_.rows < 1 || data_.rows > 4))
      report(kCount, "{} must take 1 to 4 components from a vector of 2 to 4", name());
    if (data_.kind == Kind::Pointer) check_pointer_access();
    if (!is_store_type_known) return;
    if (element().kind == Kind::Void || (data_.kind == Kind::Pointer && element().kind == Kind::Pointer)) {
      report(kElement, "{} cannot be stored in memory, so nothing can point to it", context_.name(data_.element));
    } else if (const std::string_view spaces = spaces_for_store_type(); !spaces.empty()) {
      report(kSpace, "{} cannot be in the {} address space, only in {}", context_.name(data_.element), data_.space,
             spaces);
    }
  }

  void check_pointer_access() {
    using enum AddressSpace;
    const bool is_read_only = SetOf{Uniform, Handle, Immediate}.has(data_.space);
    if (!is_read_only && !SetOf{Function, Private, Workgroup}.has(data_.space)) return;
    if (const Access expected = is_read_only ? Access::Read : Access::ReadWrite; data_.access != expected)
      report(kTypeAccess, "{} has access {}, but the {} address space requires {}", name(), data_.access, data_.space,
             expected);
  }

  /// The address spaces that allow the store type, if this view's does not.
  std::string_view spaces_for_store_type() {
    using enum AddressSpace;
    if (element().has(kContainsSubgroupMatrix) && data_.space != Function) return "function";
    if (data_.kind == Kind::Pointer) {
      if (element().has(kHandle) && data_.space != Handle) return "handle";
      if (!element().has(kHandle) && data_.space == Handle && !element().has(kContainsOpaque))
        return "address spaces for data";
      if (element().kind == Kind::Buffer && !SetOf{Workgroup, Uniform, Storage}.has(data_.space))
        return "storage, uniform or workgroup";
    }
    const bool is_stray_array = element().has(kContainsBindingArray) && data_.space != Handle;
    return is_stray_array && !context_.uses(TintFeature::MslEntryPointInterface, place_) ? "handle" : "";
  }

  void check_struct() {
    const std::span<const MemberData> members = module_.types.members(type_);
    place_ = place_of(module_.types.declaration(type_).name);
    const bool has_alignment = std::has_single_bit(data_.align);
    for (const MemberData& member : members) {
      place_ = place_of(member.name);
      if (!check_part(member.type) || !check_member_type(member, &member == &members.back())) continue;
      check_member_layout(member, has_alignment);
      if (member.attributes == AttributeSet::Empty || module_[member.type].has(kContainsOpaque)) continue;
      check_attributes(context_, {kOnMember, member.type, module_[member.attributes], place_, use_});
    }
    place_ = place_of(module_.types.declaration(type_).name);
    if (!has_alignment && !members.empty() && is_valid_ && !data_.has(kContainsOpaque))
      report(kLayout, "{} has alignment {}, which is not a power of two", name(), data_.align);
  }

  bool check_member_type(const MemberData& member, bool is_last) {
    const TypeData& type = module_[member.type];
    const TypeName type_name = context_.name(member.type);
    if (type.has(kContainsOpaque) && type.align == 0) return false;
    if (type.kind == Kind::Buffer || type.align == 0)
      return !report(kMember, "a member cannot have type {}", type_name).is_error();
    const bool is_handle = type.has(kHandle) && type.kind != Kind::BindingArray && type.kind != Kind::ResourceTable;
    if ((type.kind == Kind::Pointer || is_handle) && !context_.uses(TintFeature::MslEntryPointInterface, place_))
      return !Context::suggest(TintFeature::MslEntryPointInterface,
                               report(kMember, "a member cannot have type {}", type_name))
                  .is_error();
    if (type.kind == Kind::Array && type.extent == Extent::Runtime && !is_last)
      return !report(kMember, "{} is runtime-sized, so it must be the last member", type_name).is_error();
    return true;
  }

  void check_member_layout(const MemberData& member, bool has_alignment) {
    const Attributes attributes = module_[member.attributes];
    const TypeData& type = module_[member.type];
    const TypeName type_name = context_.name(member.type);
    if (attributes.row_major || attributes.matrix_stride) {
      const std::string_view attribute = attributes.row_major ? "@row_major" : "@matrix_stride";
      const TypeData* inner = &type;
      while (inner->kind == Kind::Array) inner = &module_[inner->element];
      if (inner->kind != Kind::Matrix && !inner->is_opaque()) {
        report(kMatrixLayout, "{} requires a matrix or an array of matrices, but the member has type {}", attribute,
               type_name);
      } else {
        with_use(context_.report_unless(TintFeature::StructMatrixDecorations, kMatrixLayout, place_,
                                        "{} is not allowed", attribute));
      }
    }
    if (attributes.row_major || type.has(kContainsOpaque)) return;
    if (member.size < type.size) {
      report(kLayout, "the member's size is {}, but {} needs {}", Counted{member.size, "byte"}, type_name, type.size);
    } else if (has_alignment && data_.align < type.align) {
      report(kLayout, "{} has alignment {}, but its member of type {} needs {}", name(), data_.align, type_name,
             type.align);
    }
  }

  Context& context_;
  const Module& module_;
  Type type_;
  const TypeData& data_;
  Place place_;
  Place use_;
  bool is_valid_ = true;
};

/// A type whose parts are being checked.
struct OpenType {
  Type type{};
  Place place;
  std::uint32_t next_part = 0;
};

/// The next part that TypeCheck will check; its type is None after the last.
OpenType take_part(const Module& module, OpenType& whole) {
  const TypeData& type = module[whole.type];
  if (is_too_deep(type)) return {};
  if (type.kind == Kind::Struct) {
    const std::span<const MemberData> members = module.types.members(whole.type);
    while (whole.next_part < members.size())
      if (const MemberData& member = members[whole.next_part++]; member.type != Type::None)
        return {member.type, place_of(member.name)};
    return {};
  }
  const bool has_part = is_between(type.kind, Kind::Vector, Kind::ResultMatrix) && type.kind != Kind::Atomic;
  return has_part && whole.next_part++ == 0 ? OpenType{type.element, whole.place} : OpenType{};
}

}  // namespace

extern constexpr RuleList kTypeRules{&kMissing,    &kUnknown, &kAmbiguous, &kFeature,       &kAbstract,
                                     &kDepth,      &kElement, &kCount,     &kOverrideCount, &kDimension,
                                     &kTypeAccess, &kSpace,   &kMember,    &kLayout,        &kMatrixLayout};

bool check_new_type(Context& context, Type type, Place use) {
  if (context.types[type].verdict != Verdict::Unchecked) return false;
  // Parts first, without recursion: 255 levels of it would overflow a small stack.
  FlatVector<OpenType> path;
  for (path.push_back({type, use}); !path.empty();) {
    const OpenType part = take_part(context.module, path.back());
    const TypeData& data = context.module[part.type];
    if (part.type == Type::None) {
      TypeCheck(context, path.back().type, path.back().place, use).run();
      path.pop_back();
    } else if (context.types[part.type].verdict == Verdict::Unchecked && data.depth > 0 &&
               data.kind != Kind::Reference) {
      path.push_back(part);
    }
  }
  return context.types[type].verdict == Verdict::Usable;
}

}  // namespace irvet::tint
