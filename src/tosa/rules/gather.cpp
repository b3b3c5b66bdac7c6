// gather, row_gather and scatter.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kGatherSpec = "TOSA 1.0, GATHER and SCATTER";

constexpr Rule kGatherDimensions{
    "tosa.gather.dimensions", "The tensors of gather and scatter must agree in dimensions N, K, W and C", kGatherSpec};
constexpr Rule kIndexRange{"tosa.gather.index-range", "Constant indices of gather and scatter must be 0 to K - 1",
                           kGatherSpec, RuleTier::SpecOnly};
constexpr Rule kRepeatedIndex{"tosa.scatter.repeated-index", "scatter must not write the same index twice in a batch",
                              "TOSA 1.0, SCATTER"};

constexpr Rule kRowCountRule{"tosa.gather.row-count",
                             "row_count must be at least 1, and the output must have that many rows per index",
                             "TOSA 1.1 draft, ROW_GATHER"};

std::optional<std::int64_t> find_repeated_index(const Constant& indices) {
  const std::int64_t width = indices.type->dim(1);
  Numbers numbers(indices);
  if (indices.is_splat) return width > 1 ? std::optional(numbers.next().integer) : std::nullopt;
  std::vector<std::int64_t> row(static_cast<std::size_t>(width));
  for (std::int64_t batch = 0; batch < indices.type->dim(0); ++batch) {
    for (std::int64_t& index : row) index = numbers.next().integer;
    std::ranges::sort(row);
    if (const auto repeated = std::ranges::adjacent_find(row); repeated != row.end()) return *repeated;
  }
  return std::nullopt;
}

void check_repeated_indices(const Site& site) {
  const Constant* const indices = constant_of(site.input(1).value);
  const auto [entry, is_new] = site.model.repeated_indices.try_emplace({indices->data.data(), indices->type});
  if (is_new) entry->second = find_repeated_index(*indices);
  if (entry->second) site.fail(kRepeatedIndex, "constant index {} appears twice in one batch", *entry->second);
}

/// Each index selects `rows` consecutive rows of the first input, which has `positions`.
void check_index_range(const Site& site, const Values& indices, std::int64_t positions, std::int64_t rows) {
  const std::int64_t index = indices.min.integer < 0 ? indices.min.integer : indices.max.integer;
  site.require_if_run(index >= 0 && (!is_known(positions) || Wide{index} + rows <= positions), kIndexRange,
                      "constant index {} is out of range for dimension 1 of {}{}", index, site.input(),
                      rows == 1 ? "" : ", given row_count");
}

}  // namespace

extern constexpr RuleList kGatherRules{&kGatherDimensions, &kIndexRange, &kRepeatedIndex, &kRowCountRule};

void check_row_gather(const Site& site) {
  if (!require_named_dimensions(site, kGatherDimensions)) return;
  const std::size_t last = site.operands.size() - 1;
  const Values* const row_count = site.values(last);
  const std::int64_t rows = row_count ? row_count->min.integer : 1;
  if (!site.require(rows >= 1, kRowCountRule, "row_count is {}, but must be at least 1", rows)) return;
  const Argument indices = site.input(last - 1);
  const Argument output = site.output();
  site.require(!row_count || !is_known(indices.dim(1)) || !is_known(output.dim(1)) ||
                   output.dim(1) == Wide{indices.dim(1)} * rows,
               kRowCountRule, "dimension 1 of {} must be {} times {}, the number of indices times row_count", output,
               indices.dim(1), rows);
  if (const Values* const values = site.values(last - 1)) check_index_range(site, *values, site.input().dim(1), rows);
}

void check_gather(const Site& site) {
  if (site.op.code() == OpCode::RowGather) return check_row_gather(site);
  if (!require_named_dimensions(site, kGatherDimensions)) return;
  const bool is_scatter = site.op.code() == OpCode::Scatter;
  const std::int64_t positions = first_known(site.input().dim(1), is_scatter ? site.output().dim(1) : kUnknownSize);
  if (is_scatter) {
    const std::int64_t writes = first_known(site.input(1).dim(1), site.input(2).dim(1));
    if (!site.require(!is_known(positions) || writes <= positions, kRepeatedIndex,
                      "each batch writes {} values (W), but has only {} positions (K)", writes, positions))
      return;
  }
  const Values* const indices = site.input(1).type.element().is_integer() ? site.values(1) : nullptr;
  if (!indices) return;
  check_index_range(site, *indices, positions, 1);
  if (is_scatter && site.is_strict()) check_repeated_indices(site);
}

}  // namespace irvet::tosa
