#include "spirv/rules/layout/layout_table.h"

#include <algorithm>

#include "spirv/module/declarations.h"

namespace irvet::spirv {
namespace {

std::string number_cell(std::optional<Bytes> number) { return number ? std::to_string(*number) : ""; }

std::optional<Word> stride_of_member(const TypeLayouts& layouts, const Member& member) {
  if (member.type->is_any_array()) return layouts.of(*member.type).stride;
  return member.matrix_stride ? std::optional(member.matrix_stride->value()) : std::nullopt;
}

void remove_empty_columns(Table& table) {
  for (std::ptrdiff_t column = std::ssize(table.columns); column-- > 0;) {
    if (std::any_of(table.rows.begin(), table.rows.end(), [&](const auto& row) { return !row[column].empty(); }))
      continue;
    table.columns.erase(table.columns.begin() + column);
    for (std::vector<std::string>& row : table.rows) row.erase(row.begin() + column);
  }
}

}  // namespace

Table layout_table(const TypeLayouts& layouts, const Type& structure, const Member& marked, Layout layout) {
  constexpr std::size_t kMaxMembers = 7;
  const std::span<const Member> members = layouts.members_of(structure);
  const auto position = static_cast<std::size_t>(&marked - members.data());
  const std::size_t count = std::min(members.size(), kMaxMembers);
  const std::size_t first = std::min(position - std::min(position, kMaxMembers / 2), members.size() - count);

  Table table{.columns = {"member", "name", "type", "offset", "size", "stride", "required alignment"}};
  const auto add_ellipsis = [&] { table.rows.emplace_back(table.columns.size())[0] = "..."; };
  if (first > 0) add_ellipsis();
  for (const Member& member : members.subspan(first, count)) {
    if (&member == &marked) table.marked_row = table.rows.size();
    const Bytes size = layouts.size_of(*member.type, &member, layout.alignment);
    const bool is_sized = size != 0 && layouts.of(*member.type).is_sized;
    table.rows.push_back({
        std::to_string(member.index),
        structure.module->declarations().member_name(structure, member.index),
        describe(*member.type),
        number_cell(member.offset),
        is_sized ? std::to_string(size) : "",
        number_cell(stride_of_member(layouts, member)),
        layout.alignment == Alignment::None ? "" : std::to_string(layouts.offset_alignment(member, layout)),
    });
  }
  if (first + count < members.size()) add_ellipsis();
  remove_empty_columns(table);
  return table;
}

}  // namespace irvet::spirv
