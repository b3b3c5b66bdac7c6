#include "base/drawing.h"

#include <algorithm>
#include <utility>

#include "base/brief.h"

namespace irvet {

Drawing::Index Drawing::add_group(GroupKind kind, std::string_view text, Index parent) {
  constexpr std::uint32_t kMaxDepth = 64;  // Graphviz's parser has a fixed stack
  if (is_full()) return kNone;
  const std::uint32_t depth = parent == kNone ? 0 : groups_[parent].depth + 1;
  if (depth == kMaxDepth) return parent;
  groups_.push_back({kind, describe(Brief{text}), parent, depth});
  return static_cast<Index>(groups_.size() - 1);
}

Drawing::Index Drawing::add_node(Node node) {
  constexpr std::ptrdiff_t kFirstLines = 4;
  constexpr std::ptrdiff_t kLastLines = 3;
  if (is_full()) return kNone;
  const std::vector<std::string> all = std::exchange(node.lines, {});
  const std::ptrdiff_t count = std::ssize(all);
  const std::ptrdiff_t middle = count - kFirstLines - kLastLines;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    if (i == kFirstLines && middle > 1) {
      node.lines.push_back(formatv("... {} more", middle));
      i += middle;
    }
    node.lines.push_back(describe(Brief{all[i]}));
  }
  node.title = describe(Brief{node.title});
  node.caption = describe(Brief{node.caption});
  nodes_.push_back(std::move(node));
  return static_cast<Index>(nodes_.size() - 1);
}

void Drawing::add_edge(Index from, Index to, EdgeKind kind, std::string_view label) {
  if (from != kNone && to != kNone && !is_full()) edges_.push_back({from, to, kind, describe(Brief{label})});
}

void Drawing::cover(Index node, std::uint64_t begin, std::uint64_t end) {
  if (node != kNone) spans_.push_back({begin, end, node});
}

Drawing::Marks& Drawing::marks_at(Place place) {
  const auto next =
      std::partition_point(spans_.begin(), spans_.end(), [&](const Span& span) { return span.begin <= place.offset; });
  return next != spans_.begin() && place.offset < next[-1].end ? nodes_[next[-1].node].marks : other_marks_;
}

void Drawing::mark(const Sink& sink, Locator& locator) {
  constexpr std::size_t kMaxOnNode = 3;
  constexpr std::size_t kMaxOthers = 8;
  std::stable_sort(spans_.begin(), spans_.end(), [](const Span& a, const Span& b) { return a.begin < b.begin; });
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const auto& pending : sink.pending()) {
      if (pending->severity != severity) continue;
      Marks& marks = marks_at(pending->place);
      if (marks.shown.size() == (&marks == &other_marks_ ? kMaxOthers : kMaxOnNode)) {
        ++marks.hidden;
        continue;
      }
      marks.shown.push_back(pending->located(locator));
      for (const auto& note : pending->notes) {
        Marks& related = marks_at(note.place);
        if (&related != &marks && &related != &other_marks_ && related.notes.size() < kMaxOnNode)
          related.notes.push_back(note.message);
      }
    }
  }
  spans_.clear();
  has_module_ = true;
}

std::string caption_of(const Location& location) {
  std::string caption = location.line != 0          ? formatv("line {}", location.line)
                        : location.instruction != 0 ? formatv("instruction {}", location.instruction)
                        : location.offset           ? formatv("byte {}", *location.offset)
                                                    : "";
  if (!location.source) return caption;
  const auto& [file, line, column, text] = *location.source;
  // A source with no line is a layer's name, in which slashes are not folders.
  const std::string source = line == 0 ? file : formatv("{}:{}", file.substr(file.find_last_of("/\\") + 1), line);
  return caption.empty() ? source : formatv("{}, {}", caption, source);
}

}  // namespace irvet
