// A picture of a module, as boxes, arrows and nested groups. Each IR fills one, and report/dot writes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/sink.h"

namespace irvet {

/// Its text comes from the input, and is not escaped.
class Drawing {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;
  /// Groups, nodes and edges together. Graphviz already needs minutes for a tenth of this.
  static constexpr std::size_t kMaxItems = 100'000;

  enum class GroupKind : std::uint8_t { Function, Selection, Case, Loop, Continue };
  enum class NodeKind : std::uint8_t { Plain, Port, Faint };
  enum class EdgeKind : std::uint8_t { Forward, Back, Merge, Continue, Region };

  struct Group {
    GroupKind kind;
    std::string title;
    Index parent = kNone;
    std::uint32_t depth = 0;
  };

  /// The first few findings of a node, errors before warnings.
  struct Marks {
    std::vector<Diagnostic> shown;
    std::size_t hidden = 0;
    std::vector<std::string> notes;  ///< the first few that point here from a finding elsewhere
  };

  struct Node {
    NodeKind kind = NodeKind::Plain;
    Index group = kNone;
    std::string title;
    std::string caption;  ///< where to find it
    std::vector<std::string> lines;
    Marks marks;
  };

  struct Edge {
    Index from;
    Index to;
    EdgeKind kind = EdgeKind::Forward;
    std::string label;
  };

  /// These add nothing once the drawing is full, and then return kNone. An edge to or from kNone is dropped.
  /// A group that would be nested too deeply is merged with its parent.
  Index add_group(GroupKind kind, std::string_view title, Index parent = kNone);
  /// Shortens the node's text, and leaves out the middle of a long list of lines.
  Index add_node(Node node);
  void add_edge(Index from, Index to, EdgeKind kind, std::string_view label = {});
  bool is_full() const { return groups_.size() + nodes_.size() + edges_.size() >= kMaxItems; }

  /// Findings at the offsets from `begin` up to `end` belong to `node`. Spans must not overlap.
  void cover(Index node, std::uint64_t begin, std::uint64_t end);
  /// Completes one module, with the findings that `sink` has not located yet. A container's next module may follow.
  void mark(const Sink& sink, Locator& locator);

  /// False if the input could not be read.
  bool has_module() const { return has_module_; }
  const std::vector<Group>& groups() const { return groups_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Edge>& edges() const { return edges_; }
  /// The findings that no node covers.
  const Marks& other_marks() const { return other_marks_; }

  std::string title;

 private:
  struct Span {
    std::uint64_t begin;
    std::uint64_t end;
    Index node;
  };

  Marks& marks_at(Place place);

  std::vector<Group> groups_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Span> spans_;
  Marks other_marks_;
  bool has_module_ = false;
};

/// A short form of `location`, such as "instruction 12, light.frag:41".
std::string caption_of(const Location& location);

}  // namespace irvet
