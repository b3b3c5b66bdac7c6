// Graphs of blocks, and their dominator trees.
#pragma once

#include <numeric>
#include <span>

#include "spirv/module/rows.h"

namespace irvet::spirv {

/// A directed graph whose nodes are numbered from 0, with each node's edges stored contiguously.
class Digraph {
 public:
  Digraph() { clear(); }

  void clear() {
    first_.reset(1, 0);
    targets_.clear();
  }
  /// Adds an edge from the next node, which `end_node` completes.
  void add_edge(Word target) { targets_.push_back(target); }
  void end_node() { first_.push_back(targets_.size()); }

  template <typename EdgesOf>
  void assign_reverse_of(Word nodes, EdgesOf edges_of) {
    first_.reset(nodes + 2, 0);
    for (Word node = 0; node < nodes; ++node)
      for (const Word target : edges_of(node)) ++first_[target + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    targets_.resize(first_.back());
    for (Word node = 0; node < nodes; ++node)
      for (const Word target : edges_of(node)) targets_[first_[target + 1]++] = node;
    first_.pop_back();
  }
  /// Only `clear` and `assign_reverse_of` may follow.
  void release() {
    release_if_large(first_);
    release_if_large(targets_);
  }

  Word size() const { return first_.size() - 1; }
  std::span<const Word> operator[](Word node) const {
    return {targets_.data() + first_[node], targets_.data() + first_[node + 1]};
  }

 private:
  FlatVector<Word> first_;
  FlatVector<Word> targets_;
};

/// Dominance from node 0, at worst by Lengauer and Tarjan's algorithm: O(m log n) to build, O(1) to query.
class DominatorTree {
 public:
  void build(const Digraph& successors);

  bool reaches(Word node) const { return nodes_[node].tree_size != 0; }
  /// Every node dominates itself. False if either is not reached.
  bool dominates(Word a, Word b) const { return nodes_[b].tree_begin - nodes_[a].tree_begin < nodes_[a].tree_size; }
  /// `node` must be reachable. Node 0 is its own immediate dominator.
  Word immediate_dominator(Word node) const { return nodes_[node].dominator; }
  /// Whether the edge from `from`, which is reached, leads to one of its ancestors in the depth-first search.
  bool is_back_edge(Word from, Word to) const { return nodes_[to].finish >= nodes_[from].finish; }
  /// The reached nodes; each comes after its dominators, and after its predecessors except along back edges.
  std::span<const Word> reverse_postorder() const { return order_; }

 private:
  struct Node {
    Word dominator = 0;
    Word finish = 0;
    Word tree_begin = kNone;  // until the tree is numbered, the number of its visit
    Word tree_size = 0;
  };
  /// Visits refer to each other by their depth-first numbers.
  struct Visit {
    Word node;
    Word ancestor;  // its parent, until the path to the root of the processed visits is compressed
    Word semidominator;
    Word best;  // the visit with the minimum semidominator on that compressed path
    Word next_edge = 0;
    Word bucket = kNone;
    Word dominator = 0;  // while it waits in a bucket, the next one there
  };

  void search(const Digraph& successors);
  bool meet_along_forward_edges(const Digraph& successors);
  void find_dominators();
  Word min_on_path(Word visit, Word first_processed);
  void number_tree();

  FlatVector<Node> nodes_;
  FlatVector<Word> order_;
  // Working memory.
  Digraph predecessors_;
  FlatVector<Visit> visits_;
  FlatVector<Word> path_;
};

}  // namespace irvet::spirv
