#include "spirv/module/type.h"

#include <algorithm>

#include "base/format.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

static_assert(sizeof(Type) <= 56,
              "a type of four words must fit the bound on memory");  // 48, but for the bit-fields of Windows

constinit const Type kNoType{};

namespace {

TypeKind opaque_kind_of(Op op) {
  switch (op) {
    case Op::TypeImage: return TypeKind::Image;
    case Op::TypeSampler: return TypeKind::Sampler;
    case Op::TypeSampledImage: return TypeKind::SampledImage;
    case Op::TypeAccelerationStructureKHR: return TypeKind::AccelerationStructure;
    case Op::TypeRayQueryKHR: return TypeKind::RayQuery;
    case Op::TypeHitObjectNV:
    case Op::TypeHitObjectEXT: return TypeKind::HitObject;
    case Op::TypeTensorARM: return TypeKind::Tensor;
    default: return TypeKind::Other;
  }
}

void set_kind(Type& type, TypeKind kind) {
  type.kind = kind;
  type.contained_kinds = Word{1} << static_cast<Word>(kind);
}

void mark_contains(Type& type, Contains what, bool condition = true) {
  type.contained_traits |= Word{condition} << static_cast<Word>(what);
}

void inherit_contents(Type& type, const Type& part) {
  type.contained_kinds |= part.contained_kinds;
  type.contained_traits |= part.contained_traits;
}

void make_scalar(Type& type, TypeKind kind, Word scalar_trait, Word width) {
  set_kind(type, kind);
  type.width = width;
  type.count = 1;
  type.traits = trait::kScalar | scalar_trait | trait::width(width) | trait::count(1);
  mark_contains(type, Contains::Int8, type.is_int(8));
  mark_contains(type, Contains::Int16, type.is_int(16));
  mark_contains(type, Contains::Int64, type.is_int(64));
  mark_contains(type, Contains::Float16, scalar_trait == trait::kIeeeFloat && width == 16);
  mark_contains(type, Contains::Float64, scalar_trait == trait::kIeeeFloat && width == 64);
  mark_contains(type, Contains::EncodedFloat, scalar_trait == trait::kEncodedFloat);
}

void make_container(Type& type, TypeKind kind, std::uint64_t count) {
  set_kind(type, kind);
  type.element_of = &type.module->operand_at(type.at + 2).as_type();
  type.count = count;
  inherit_contents(type, type.element());
}

/// A vector or a matrix, which has its element's scalar.
void make_numeric_container(Type& type, TypeKind kind, Word form, std::uint64_t count) {
  make_container(type, kind, count);
  const Type& element = type.element();

  type.width = element.width;
  type.traits = form | (element.traits & (trait::kScalars | trait::kWidths)) |
                trait::count(static_cast<Word>(std::min<std::uint64_t>(count, ~Word{0})));
}

void make_struct(Type& type, Inst declaration) {
  set_kind(type, TypeKind::Struct);
  for (const Operand member : declaration.operands()) inherit_contents(type, member.as_type());
  type.count = declaration.size();
}

void make_pointer(Type& type, TypeKind kind, StorageClass storage, const Type& pointee) {
  set_kind(type, kind);
  type.storage = storage;
  type.element_of = &pointee;
  type.traits = (kNoType.traits & ~trait::kForms) | trait::kPointer;
  mark_contains(type,
                storage == StorageClass::PhysicalStorageBuffer ? Contains::PhysicalPointer : Contains::LogicalPointer);
  mark_contains(type, Contains::NoNullValue, storage == StorageClass::PhysicalStorageBuffer);
}

void make_opaque(Type& type, Inst declaration) {
  const Op op = declaration.op();
  set_kind(type, opaque_kind_of(op));
  if (is_one_of(op, Op::TypeImage, Op::TypeSampledImage, Op::TypeTensorARM))
    type.element_of = &declaration[0].as_type();
  const bool has_null = is_one_of(op, Op::TypeEvent, Op::TypeDeviceEvent, Op::TypeReserveId, Op::TypeQueue) ||
                        (op == Op::TypeTensorARM && declaration[2].exists());
  mark_contains(type, Contains::Opaque);
  mark_contains(type, Contains::NoNullValue, !has_null);
}

std::string scalar_name(const Type& type) {
  if (type.is(TypeKind::Bool)) return "bool";
  if (type.is(TypeKind::Int)) return formatv("{}{}", type.is_signed() ? 'i' : 'u', type.width);
  const Operand encoding = type.declaration()[1];
  if (!encoding.exists()) return formatv("f{}", type.width);
  if (encoding.as<FPEncoding>() == FPEncoding::BFloat16KHR) return "bf16";
  return describe(encoding);
}

/// The value of a constant, or its name if it has none yet.
std::string size_name(Operand size) { return size.constant() ? std::to_string(*size.constant()) : describe(size); }

std::string cooperative_matrix_name(Inst declaration, const std::string& component) {
  const std::string sizes = formatv("{}x{}", size_name(declaration[2]), size_name(declaration[3]));
  if (declaration.op() == Op::TypeCooperativeMatrixNV) return formatv("coopmatNV<{}, {}>", component, sizes);
  const std::optional<std::uint64_t> use = declaration[4].constant();
  return formatv("coopmat<{}, {}, {}>", component, sizes,
                 use ? describe(static_cast<CooperativeMatrixUse>(*use)) : describe(declaration[4]));
}

std::string tensor_name(Inst declaration, const std::string& element) {
  constexpr Word kMaxShownRank = 8;
  if (!declaration[1].exists()) return formatv("tensor<{}>", element);
  const Inst shape = declaration[2].def();
  if (!is_one_of(shape.op(), Op::ConstantComposite, Op::SpecConstantComposite) || shape.size() > kMaxShownRank)
    return formatv("tensor<{}, rank {}>", element, size_name(declaration[1]));
  std::string sizes;
  for (const Operand size : shape.operands()) sizes += (sizes.empty() ? "" : "x") + size_name(size);
  return formatv("tensor<{}, {}>", element, sizes);
}

/// Types nest deeply and pointers form cycles, so a type more than `depth` levels down is named by its id.
std::string type_name(const Type& type, int depth) {
  if (!type) return "no type";
  if (type.is_scalar()) return scalar_name(type);
  const Inst declaration = type.declaration();
  const auto id = [&] { return describe(declaration.module().operand_at(declaration.at() + 1)); };
  const auto element = [&] { return type_name(type.element(), depth - 1); };
  const auto count = [&] { return size_name(declaration[1]); };
  if (depth == 0 || type.op() == Op::TypeForwardPointer) return id();
  switch (type.kind) {
    case TypeKind::Void: return "void";
    case TypeKind::Vector:
      if (type.op() == Op::TypeVectorIdEXT) return formatv("vector<{}, {}>", element(), count());
      return formatv("vec{}<{}>", type.count, element());
    case TypeKind::Matrix:
      return formatv("mat{}x{}<{}>", type.count, type.element().count, type_name(type.scalar(), 1));
    case TypeKind::Array: return formatv("array<{}, {}>", element(), count());
    case TypeKind::RuntimeArray: return formatv("array<{}>", element());
    case TypeKind::Struct: return "struct " + id();
    case TypeKind::Pointer: return formatv("ptr<{}, {}>", type.storage, element());
    case TypeKind::UntypedPointer: return formatv("ptr<{}>", type.storage);
    case TypeKind::CooperativeMatrix: return cooperative_matrix_name(declaration, element());
    case TypeKind::Tensor: return tensor_name(declaration, element());
    case TypeKind::Sampler: return "sampler";
    default: return formatv("{} {}", type.op(), id());
  }
}

}  // namespace

IRVET_FLATTEN void compute_type(Type& type, Inst declaration) {
  using enum TypeKind;
  const auto word = [&](Word index) { return declaration.required(index).word(); };
  const auto storage = [&](Word index) { return static_cast<StorageClass>(word(index)); };
  type.module = &declaration.module();
  type.at = declaration.at();
  switch (declaration.op()) {
    case Op::TypeVoid: set_kind(type, Void); return mark_contains(type, Contains::NoNullValue);
    case Op::TypeBool: return make_scalar(type, Bool, trait::kBool, 0);
    case Op::TypeInt: return make_scalar(type, Int, word(1) != 0 ? trait::kSigned : trait::kUnsigned, word(0));
    case Op::TypeFloat:
      return make_scalar(type, Float, declaration[1].exists() ? trait::kEncodedFloat : trait::kIeeeFloat, word(0));
    case Op::TypeVector: return make_numeric_container(type, Vector, trait::kVector, word(1));
    case Op::TypeVectorIdEXT:
      mark_contains(type, Contains::VectorId);
      return make_numeric_container(type, Vector, trait::kVector, declaration[1].constant().value_or(0));
    case Op::TypeMatrix: return make_numeric_container(type, Matrix, trait::kMatrix, word(1));
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV:
      return make_numeric_container(type, CooperativeMatrix, trait::kCooperativeMatrix, 0);
    case Op::TypeArray: {
      const std::optional<std::uint64_t> length = declaration[1].constant();
      mark_contains(type, Contains::SpecSizedArray, !length);
      return make_container(type, Array, length.value_or(0));
    }
    case Op::TypeRuntimeArray:
    case Op::TypeNodePayloadArrayAMDX:
      mark_contains(type, Contains::NoNullValue);
      return make_container(type, declaration.op() == Op::TypeRuntimeArray ? RuntimeArray : Other, 0);
    case Op::TypeStruct: return make_struct(type, declaration);
    case Op::TypeForwardPointer: return make_pointer(type, Pointer, storage(1), kNoType);
    case Op::TypePointer: return make_pointer(type, Pointer, storage(0), declaration.required(1).as_type());
    case Op::TypeUntypedPointerKHR: return make_pointer(type, UntypedPointer, storage(0), kNoType);
    case Op::TypeFunction:
      set_kind(type, Function);
      type.element_of = &declaration.required(0).as_type();
      type.count = declaration.size() - 1;
      return mark_contains(type, Contains::NoNullValue);
    default: return make_opaque(type, declaration);
  }
}

std::string describe(const Type& type) { return type_name(type, 4); }

}  // namespace irvet::spirv
