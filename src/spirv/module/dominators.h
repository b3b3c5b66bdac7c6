// Graphs of blocks, and their dominator trees.
#pragma once

#include <span>
#include <vector>

#include "spirv/module/ids.h"

namespace irvet::spirv {

/// A directed graph whose nodes are numbered from 0, with each node's edges side by side.
class Digraph {
 public:
  void clear() {
    first_.assign(1, 0);
    targets_.clear();
  }
  /// Adds an edge from the next node, which `end_node` completes.
  void add_edge(Word target) { targets_.push_back(target); }
  void end_node() { first_.push_back(static_cast<Word>(targets_.size())); }
  void assign_reverse_of(const Digraph& graph);

  Word size() const { return static_cast<Word>(first_.size() - 1); }
  std::span<const Word> operator[](Word node) const {
    return {targets_.data() + first_[node], targets_.data() + first_[node + 1]};
  }

 private:
  std::vector<Word> first_{0};
  std::vector<Word> targets_;
};

/// Dominance from node 0, by Lengauer and Tarjan's algorithm: O(m log n) to build on any graph, O(1) to ask.
class DominatorTree {
 public:
  void build(const Digraph& successors, const Digraph& predecessors);

  bool reaches(Word node) const { return number_[node] != kNone; }
  /// Every node dominates itself. False if either is not reached.
  bool dominates(Word a, Word b) const {
    if (!reaches(a) || !reaches(b)) return false;
    return at(b).tree_begin - at(a).tree_begin < at(a).tree_size;
  }
  /// Of a reached node; node 0 is its own.
  Word immediate_dominator(Word node) const { return visits_[at(node).dominator].node; }
  /// Whether the edge from `from`, which is reached, leads to one of its ancestors in the depth-first search.
  bool is_back_edge(Word from, Word to) const {
    return number_[to] <= number_[from] && at(to).finish >= at(from).finish;
  }
  /// The reached nodes; each comes after its dominators, and after its predecessors but for back edges.
  std::span<const Word> reverse_postorder() const { return order_; }

 private:
  /// Visits refer to each other by their depth-first numbers.
  struct Visit {
    Word node;
    Word parent;
    Word next_edge = 0;
    Word finish = 0;
    Word semidominator = 0;
    Word dominator = 0;
    Word ancestor = kNone;  // in the forest of visits that are dealt with
    Word least = 0;         // the visit with the least semidominator on the compressed path to that ancestor
    Word bucket = kNone;
    Word next_in_bucket = kNone;
    Word tree_begin = 0;
    Word tree_size = 1;
  };

  const Visit& at(Word node) const { return visits_[number_[node]]; }
  void search(const Digraph& successors);
  void find_dominators(const Digraph& predecessors);
  Word least_on_path(Word visit);
  void number_tree();

  std::vector<Word> number_;
  std::vector<Visit> visits_;
  std::vector<Word> order_;
  std::vector<Word> path_;
};

}  // namespace irvet::spirv
