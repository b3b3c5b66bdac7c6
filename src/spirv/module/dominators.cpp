#include "spirv/module/dominators.h"

#include <algorithm>
#include <utility>

namespace irvet::spirv {

void Digraph::assign_reverse_of(const Digraph& graph) {
  first_.assign(graph.size() + 2, 0);
  targets_.resize(graph.targets_.size());
  for (const Word target : graph.targets_) ++first_[target + 2];
  for (std::size_t i = 2; i < first_.size(); ++i) first_[i] += first_[i - 1];
  for (Word node = 0; node < graph.size(); ++node)
    for (const Word target : graph[node]) targets_[first_[target + 1]++] = node;
  first_.pop_back();
}

void DominatorTree::build(const Digraph& successors, const Digraph& predecessors) {
  search(successors);
  find_dominators(predecessors);
  number_tree();
}

void DominatorTree::search(const Digraph& successors) {
  number_.assign(successors.size(), kNone);
  visits_.clear();
  order_.clear();
  const auto visit = [&](Word node, Word parent) {
    const auto number = static_cast<Word>(visits_.size());
    visits_.push_back({.node = node, .parent = parent, .semidominator = number, .least = number});
    return number_[node] = number;
  };
  for (Word current = visit(0, kNone); current != kNone;) {
    Visit& open = visits_[current];
    if (const std::span<const Word> edges = successors[open.node]; open.next_edge < edges.size()) {
      const Word target = edges[open.next_edge++];
      if (!reaches(target)) current = visit(target, current);
    } else {
      open.finish = static_cast<Word>(order_.size());
      order_.push_back(open.node);
      current = open.parent;
    }
  }
  std::reverse(order_.begin(), order_.end());
}

inline Word DominatorTree::least_on_path(Word visit) {
  if (visits_[visit].ancestor == kNone) return visit;
  for (Word v = visit; visits_[visits_[v].ancestor].ancestor != kNone; v = visits_[v].ancestor) path_.push_back(v);
  for (; !path_.empty(); path_.pop_back()) {
    Visit& below = visits_[path_.back()];
    const Visit& above = visits_[below.ancestor];
    if (visits_[above.least].semidominator < visits_[below.least].semidominator) below.least = above.least;
    below.ancestor = above.ancestor;
  }
  return visits_[visit].least;
}

void DominatorTree::find_dominators(const Digraph& predecessors) {
  for (auto number = static_cast<Word>(visits_.size()); --number > 0;) {
    Visit& visit = visits_[number];
    for (const Word predecessor : predecessors[visit.node])
      if (reaches(predecessor))
        visit.semidominator = std::min(visit.semidominator, visits_[least_on_path(number_[predecessor])].semidominator);
    visit.next_in_bucket = std::exchange(visits_[visit.semidominator].bucket, number);
    visit.ancestor = visit.parent;
    for (Word v = std::exchange(visits_[visit.parent].bucket, kNone); v != kNone; v = visits_[v].next_in_bucket) {
      const Word least = least_on_path(v);
      visits_[v].dominator = visits_[least].semidominator < visits_[v].semidominator ? least : visit.parent;
    }
  }
  for (Visit& visit : visits_)
    if (visit.dominator != visit.semidominator) visit.dominator = visits_[visit.dominator].dominator;
}

/// Gives each subtree an interval. A dominator's number is less than those it dominates, so no walk is needed.
void DominatorTree::number_tree() {
  for (auto number = static_cast<Word>(visits_.size()); --number > 0;) {
    Visit& dominator = visits_[visits_[number].dominator];
    visits_[number].tree_begin = dominator.tree_size;  // so far, within the dominator's interval
    dominator.tree_size += visits_[number].tree_size;
  }
  for (Visit& visit : std::span(visits_).subspan(1)) visit.tree_begin += visits_[visit.dominator].tree_begin;
}

}  // namespace irvet::spirv
