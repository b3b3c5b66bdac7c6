#include "spirv/module/type.h"

#include <algorithm>

#include "base/format.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

static_assert(sizeof(Type) <= 56,
              "a type of four words must fit the bound on memory");  // 48, but for the bit-fields of Windows

constinit const Type kNoType{};

namespace {

TypeKind kind_declared_by(Op op) {
  switch (op) {
    case Op::TypeVoid: return TypeKind::Void;
    case Op::TypeBool: return TypeKind::Bool;
    case Op::TypeInt: return TypeKind::Int;
    case Op::TypeFloat: return TypeKind::Float;
    case Op::TypeVector:
    case Op::TypeVectorIdEXT: return TypeKind::Vector;
    case Op::TypeMatrix: return TypeKind::Matrix;
    case Op::TypeArray: return TypeKind::Array;
    case Op::TypeRuntimeArray: return TypeKind::RuntimeArray;
    case Op::TypeStruct: return TypeKind::Struct;
    case Op::TypeForwardPointer:
    case Op::TypePointer: return TypeKind::Pointer;
    case Op::TypeUntypedPointerKHR: return TypeKind::UntypedPointer;
    case Op::TypeFunction: return TypeKind::Function;
    case Op::TypeImage: return TypeKind::Image;
    case Op::TypeSampler: return TypeKind::Sampler;
    case Op::TypeSampledImage: return TypeKind::SampledImage;
    case Op::TypeAccelerationStructureKHR: return TypeKind::AccelerationStructure;
    case Op::TypeRayQueryKHR: return TypeKind::RayQuery;
    case Op::TypeHitObjectNV:
    case Op::TypeHitObjectEXT: return TypeKind::HitObject;
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV: return TypeKind::CooperativeMatrix;
    case Op::TypeTensorARM: return TypeKind::Tensor;
    default: return TypeKind::Other;
  }
}

/// Whether the type has no null value, regardless of the types that it contains.
bool lacks_null_value(TypeKind kind, Inst declaration) {
  switch (kind) {
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Float:
    case TypeKind::Vector:
    case TypeKind::Matrix:
    case TypeKind::Array:
    case TypeKind::Struct:
    case TypeKind::Pointer:
    case TypeKind::UntypedPointer:
    case TypeKind::CooperativeMatrix: return false;
    case TypeKind::Tensor: return !declaration[2].exists();
    default: return !is_one_of(declaration.op(), Op::TypeEvent, Op::TypeDeviceEvent, Op::TypeReserveId, Op::TypeQueue);
  }
}

void mark_contains(Type& type, Contains what, bool condition = true) {
  type.contained_traits |= Word{condition} << static_cast<Word>(what);
}

void inherit_contents(Type& type, const Type& part) {
  type.contained_kinds |= part.contained_kinds;
  type.contained_traits |= part.contained_traits;
}

void make_scalar(Type& type, Word scalar_trait, Word width) {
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

void make_container(Type& type, std::uint64_t count) {
  type.element_of = &type.module->operand_at(type.at + 2).as_type();
  type.count = count;
  inherit_contents(type, type.element());
}

/// A vector or a matrix, which has its element's scalar.
void make_numeric_container(Type& type, Word form, std::uint64_t count) {
  make_container(type, count);
  const Type& element = type.element();

  type.width = element.width;
  type.traits = form | (element.traits & (trait::kScalars | trait::kWidths)) |
                trait::count(static_cast<Word>(std::min<std::uint64_t>(count, ~Word{0})));
}

void make_struct(Type& type, Inst declaration) {
  for (const Operand member : declaration.operands()) inherit_contents(type, member.as_type());
  type.count = declaration.size();
}

void make_pointer(Type& type, StorageClass storage, const Type& pointee) {
  type.storage = storage;
  type.element_of = &pointee;
  type.traits = (kNoType.traits & ~trait::kForms) | trait::kPointer;
  mark_contains(type,
                storage == StorageClass::PhysicalStorageBuffer ? Contains::PhysicalPointer : Contains::LogicalPointer);
  mark_contains(type, Contains::NoNullValue, storage == StorageClass::PhysicalStorageBuffer);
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
  const Inst d = declaration;
  type.module = &d.module();
  type.at = d.at();
  type.kind = kind_declared_by(d.op());
  type.contained_kinds = Word{1} << static_cast<Word>(type.kind);
  mark_contains(type, Contains::NoNullValue, lacks_null_value(type.kind, d));
  switch (d.op()) {
    case Op::TypeVoid: break;
    case Op::TypeBool: return make_scalar(type, trait::kBool, 0);
    case Op::TypeInt: return make_scalar(type, d[1].word() != 0 ? trait::kSigned : trait::kUnsigned, d[0].word());
    case Op::TypeFloat: return make_scalar(type, d[1].exists() ? trait::kEncodedFloat : trait::kIeeeFloat, d[0].word());
    case Op::TypeVector: return make_numeric_container(type, trait::kVector, d[1].word());
    case Op::TypeVectorIdEXT:
      mark_contains(type, Contains::VectorId);
      return make_numeric_container(type, trait::kVector, d[1].constant().value_or(0));
    case Op::TypeMatrix: return make_numeric_container(type, trait::kMatrix, d[1].word());
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV: return make_numeric_container(type, trait::kCooperativeMatrix, 0);
    case Op::TypeArray:
      mark_contains(type, Contains::SpecSizedArray, !d[1].constant());
      return make_container(type, d[1].constant().value_or(0));
    case Op::TypeRuntimeArray:
    case Op::TypeNodePayloadArrayAMDX: return make_container(type, 0);
    case Op::TypeStruct: return make_struct(type, d);
    case Op::TypeForwardPointer: return make_pointer(type, d[1].as<StorageClass>(), kNoType);
    case Op::TypePointer: return make_pointer(type, d[0].as<StorageClass>(), d[1].as_type());
    case Op::TypeUntypedPointerKHR: return make_pointer(type, d[0].as<StorageClass>(), kNoType);
    case Op::TypeFunction:
      type.element_of = &d[0].as_type();
      type.count = d.size() - 1;
      break;
    case Op::TypeImage:
    case Op::TypeSampledImage:
    case Op::TypeTensorARM: type.element_of = &d[0].as_type(); [[fallthrough]];
    default: mark_contains(type, Contains::Opaque);
  }
}

std::string describe(const Type& type) { return type_name(type, 4); }

}  // namespace irvet::spirv
