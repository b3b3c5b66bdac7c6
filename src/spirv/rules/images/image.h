// The operands of OpTypeImage, and what instructions require of them.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

inline constexpr Dim kExtensionDims[] = {Dim::TileImageDataEXT};
using DimSet = EnumSet<Dim, 7, kExtensionDims>;

inline constexpr DimSet kMipmappedDims{Dim::N1D, Dim::N2D, Dim::N3D, Dim::Cube};
inline constexpr DimSet kAttachmentDims{Dim::SubpassData, Dim::TileImageDataEXT};

/// A view of an OpTypeImage.
class Image {
 public:
  enum Index : std::uint8_t { kSampledType, kDim, kDepth, kArrayed, kMs, kSampled, kFormat, kAccess };

  /// Takes an image or sampled image type; any other type gives an empty view.
  explicit Image(const Type& type) {
    const Type& image = type.is(TypeKind::SampledImage) ? type.element() : type;
    if (image.is(TypeKind::Image)) declaration_ = image.declaration();
  }

  explicit operator bool() const { return static_cast<bool>(declaration_); }
  operator Place() const { return declaration_; }
  Operand operator[](Index index) const { return declaration_[index]; }

  const Type& sampled_type() const { return declaration_[kSampledType].as_type(); }
  Dim dim() const { return declaration_[kDim].as<Dim>(); }
  bool is_arrayed() const { return declaration_[kArrayed].word() != 0; }
  bool is_multisampled() const { return declaration_[kMs].word() != 0; }
  bool is_storage() const { return declaration_[kSampled].word() == 2; }
  ImageFormat format() const { return declaration_[kFormat].as<ImageFormat>(); }

  /// The number of coordinates within one layer; for a cube, the components of a direction.
  Word axes() const {
    return is_one_of(dim(), Dim::N1D, Dim::Buffer) ? 1 : is_one_of(dim(), Dim::N3D, Dim::Cube) ? 3 : 2;
  }
  /// The number of integers that address a texel. A cube's face and layer share the third.
  Word texel_axes() const { return dim() == Dim::Cube ? 3 : axes() + is_arrayed(); }

 private:
  Inst declaration_;
};

/// The values, from 0 to 2, that a literal of OpTypeImage may have.
struct Literals {
  constexpr Literals() = default;
  constexpr Literals(std::initializer_list<Word> values) : bits(0) {
    for (const Word value : values) bits |= Word{1} << value;
  }
  /// Out-of-range values pass; they are reported at the type.
  bool admit(Word value) const { return value > 2 || (bits >> value & 1) != 0; }

  Word bits = 7;
};

/// A set of image types.
struct ImageShape {
  DimSet dims = DimSet::all();
  Literals depth;
  Literals arrayed;
  Literals ms;
  Literals sampled;
};

/// Reports at `place` unless `image` has the shape that `user` needs. Returns false only after an error.
bool expect_shape(Checker& checker, Citation cited, Operand place, Image image, const ImageShape& shape,
                  std::string_view user);

/// The same, for the image or sampled image that is an operand of `inst`.
inline bool expect_shape(Checker& checker, Citation cited, Inst inst, Operand operand, const ImageShape& shape) {
  return expect_shape(checker, cited, operand, Image(operand.type()), shape, describe(inst.op()));
}

/// Reports unless the components of `texel`, the type of `operand`, have the Sampled Type of `image`.
bool expect_sampled_type(Checker& checker, Operand operand, const Type& texel, Image image);

/// Reports unless the module has the capability that a storage image of this shape needs.
void require_storage_capability(Checker& checker, const Rule& rule, Operand operand, Image image);

/// The same check, for an instruction that accesses no texel of `image`, the type of `operand`.
void require_image_capability(Checker& checker, Operand operand, Image image);

}  // namespace irvet::spirv
