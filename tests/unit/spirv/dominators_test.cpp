#include "spirv/module/dominators.h"

#include <gtest/gtest.h>

#include <random>

namespace irvet::spirv {
namespace {

/// The nodes that can be reached from node 0 without passing `avoided`.
std::vector<bool> reached_avoiding(const Digraph& graph, Word avoided) {
  std::vector<bool> reached(graph.size());
  for (std::vector<Word> work{0}; !work.empty();) {
    const Word node = work.back();
    work.pop_back();
    if (node == avoided || reached[node]) continue;
    reached[node] = true;
    work.insert(work.end(), graph[node].begin(), graph[node].end());
  }
  return reached;
}

DominatorTree tree_of(const Digraph& graph) {
  DominatorTree tree;
  tree.build(graph);
  return tree;
}

TEST(Dominators, AgreeWithTheDefinitionOnRandomGraphs) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const Word size = 1 + random() % 16;
    Digraph graph;
    for (Word node = 0; node < size; ++node) {
      for (Word edges = random() % 4; edges > 0; --edges) graph.add_edge(random() % size);
      graph.end_node();
    }
    const DominatorTree tree = tree_of(graph);
    const std::vector<bool> reached = reached_avoiding(graph, kNone);
    for (Word a = 0; a < size; ++a) {
      const std::vector<bool> bypassed = reached_avoiding(graph, a);
      ASSERT_EQ(tree.reaches(a), reached[a]) << "round " << round;
      for (Word b = 0; b < size; ++b) ASSERT_EQ(tree.dominates(a, b), reached[b] && !bypassed[b]) << "round " << round;
    }
  }
}

TEST(Dominators, ALongChainWithBackEdgesNeedsNoStack) {
  constexpr Word kSize = 300'000;
  Digraph graph;
  for (Word node = 0; node < kSize; ++node) {
    graph.add_edge((node + 1) % kSize);
    graph.add_edge(node / 2);
    graph.end_node();
  }
  const DominatorTree tree = tree_of(graph);
  EXPECT_EQ(tree.immediate_dominator(kSize - 1), kSize - 2);
  EXPECT_TRUE(tree.is_back_edge(kSize - 1, kSize / 2 - 1));
  EXPECT_FALSE(tree.is_back_edge(1, 2));
}

}  // namespace
}  // namespace irvet::spirv
