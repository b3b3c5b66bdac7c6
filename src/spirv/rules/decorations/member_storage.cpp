#include "spirv/rules/decorations/member_storage.h"

#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

/// Adds the arrays and structs that contain a type with an entry in `contained`.
void spread_outwards(const Module& module, std::vector<const Decorated*>& contained) {
  for (const Type& type : module.types) {
    if (!type.contains(TypeKind::Struct)) continue;
    const Decorated*& own = contained[type.index];
    if (type.is_any_array()) own = contained[type.element().index];
    if (!type.is(TypeKind::Struct)) continue;
    for (const Operand member : type.declaration().operands())
      if (!own) own = contained[member.as_type().index];
  }
}

}  // namespace

void MemberStorage::compute(Checker& /*checker*/) {
  for (std::vector<const Decorated*>& contained : contained_) contained.clear();
}

void MemberStorage::add(std::size_t row, const DecorationTarget& member, const Decorated& decoration) {
  contained_[row].resize(member.inst.module().types.size() + 1);
  contained_[row][member.inst.result().as_type().index] = &decoration;
}

void MemberStorage::check(Checker& checker) {
  for (std::size_t i = 0; i < contained_.size(); ++i) {
    const MemberRow& row = kMemberRows[i];
    if (contained_[i].empty() || (row.is_vulkan_only && !checker.vulkan())) continue;
    spread_outwards(checker.module, contained_[i]);
    for (const Inst inst : checker.module.global_variables) {
      const Variable variable(inst);
      const Decorated* decoration = contained_[i][variable.type.index];
      if (!decoration || variable.storage == StorageClass::Private) continue;
      const bool is_buffer_block = variable.storage == StorageClass::Uniform &&
                                   is_decorated(variable.type.without_array(), Decoration::BufferBlock);
      if (!row.storage.contains(is_buffer_block ? StorageClass::StorageBuffer : variable.storage))
        checker
            .report({kMemberStorage, row.tier, row.vuid}, inst, "{} is in {}, so it cannot contain a member with {}",
                    variable.name(), variable.storage, row.decoration)
            .note(*decoration, "the decoration is here");
    }
  }
}

}  // namespace irvet::spirv
