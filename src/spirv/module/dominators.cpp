#include "spirv/module/dominators.h"

#include <algorithm>
#include <utility>

namespace irvet::spirv {

void DominatorTree::build(const Digraph& successors) {
  search(successors);
  if (!meet_along_forward_edges(successors)) {
    predecessors_.assign_reverse_of(successors.size(), [&](Word node) { return successors[node]; });
    find_dominators();
    predecessors_.release();
  }
  number_tree();
  release_if_large(visits_);
}

void DominatorTree::search(const Digraph& successors) {
  nodes_.reset(successors.size(), {});
  order_.resize_for_overwrite(successors.size());
  visits_.resize_for_overwrite(successors.size());
  Node* const nodes = nodes_.data();
  Visit* const visits = visits_.data();
  Word begun = 1;
  Word finished = 0;

  visits[0] = {0, kNone, 0, 0};
  nodes[0].tree_begin = 0;
  for (Word current = 0; current != kNone;) {
    Visit& open = visits[current];
    const std::span<const Word> edges = successors[open.node];
    std::size_t next = open.next_edge;
    while (next < edges.size() && nodes[edges[next]].tree_begin != kNone) ++next;
    if (next < edges.size()) {
      open.next_edge = static_cast<Word>(next + 1);
      nodes[edges[next]].tree_begin = begun;
      visits[begun] = {edges[next], current, begun, begun};
      current = begun++;
    } else {
      nodes[open.node].finish = finished;
      order_[finished++] = open.node;
      current = open.ancestor;
    }
  }

  visits_.truncate(begun);
  order_.truncate(begun);
  std::reverse(order_.begin(), order_.end());
}

/// If the target of each back edge dominates its source, as in structured code, one pass finds all dominators (Cooper,
/// Harvey and Kennedy). Returns false if not, or if the walks up the tree grow long.
bool DominatorTree::meet_along_forward_edges(const Digraph& successors) {
  constexpr std::size_t kStepsPerNode = 16;
  std::size_t steps_left = kStepsPerNode * order_.size();
  Node* const nodes = nodes_.data();
  nodes[0].tree_size = 1;
  for (const Word source : order_) {
    for (const Word target : successors[source]) {
      Node& node = nodes[target];
      if (std::exchange(node.tree_size, 1) == 0) {
        node.dominator = source;
        continue;
      }
      const bool is_back = is_back_edge(source, target);
      Word met = is_back ? target : node.dominator;
      for (Word other = source; other != met; --steps_left) {
        const bool is_below = nodes[other].finish < nodes[met].finish;
        if (steps_left == 0 || (is_back && !is_below)) return false;
        Word& lower = is_below ? other : met;
        lower = nodes[lower].dominator;
      }
      if (!is_back) node.dominator = met;
    }
  }
  return true;
}

inline Word DominatorTree::min_on_path(Word visit, Word first_processed) {
  for (Word v = visit; visits_[v].ancestor >= first_processed; v = visits_[v].ancestor) path_.push_back(v);
  for (; !path_.empty(); path_.pop_back()) {
    Visit& below = visits_[path_.back()];
    const Visit& above = visits_[below.ancestor];
    if (visits_[above.best].semidominator < visits_[below.best].semidominator) below.best = above.best;
    below.ancestor = above.ancestor;
  }
  return visits_[visit].best;
}

void DominatorTree::find_dominators() {
  for (auto number = visits_.size(); --number > 0;) {
    Visit& visit = visits_[number];
    const Word parent = visit.ancestor;
    for (const Word predecessor : predecessors_[visit.node]) {
      const Word source = nodes_[predecessor].tree_begin;
      if (source == kNone) continue;
      const Word candidate = source <= number ? source : visits_[min_on_path(source, number + 1)].semidominator;
      visit.semidominator = std::min(visit.semidominator, candidate);
    }
    visit.dominator =
        visit.semidominator == parent ? parent : std::exchange(visits_[visit.semidominator].bucket, number);
    for (Word v = std::exchange(visits_[parent].bucket, kNone); v != kNone;) {
      const Word best = min_on_path(v, number);
      v = std::exchange(visits_[v].dominator, visits_[best].semidominator < visits_[v].semidominator ? best : parent);
    }
  }
  for (Visit& visit : visits_) {
    if (visit.dominator != visit.semidominator) visit.dominator = visits_[visit.dominator].dominator;
    nodes_[visit.node].dominator = visits_[visit.dominator].node;
    nodes_[visit.node].tree_size = 1;
  }
}

/// Gives each subtree an interval. The order has each node after its dominators, so no walk is needed.
void DominatorTree::number_tree() {
  for (std::size_t i = order_.size(); --i > 0;) {
    Node& node = nodes_[order_[i]];
    node.tree_begin = nodes_[node.dominator].tree_size;  // so far, within the dominator's interval
    nodes_[node.dominator].tree_size += node.tree_size;
  }
  for (const Word node : std::span(order_).subspan(1))
    nodes_[node].tree_begin += nodes_[nodes_[node].dominator].tree_begin;
}

}  // namespace irvet::spirv
