#include "report/dot.h"

#include <algorithm>

#include "base/brief.h"
#include "report/names.h"
#include "report/printable.h"

namespace irvet::report {
namespace {

struct Palette {
  std::string_view line;
  std::string_view fill;
};

/// By GroupKind, by NodeKind and by Severity.
constexpr Palette kGroupPalettes[] = {{"#57606a", "#ffffff"},
                                      {"#0969da", "#f0f7ff"},
                                      {"#0969da", "#ffffff"},
                                      {"#8250df", "#faf5ff"},
                                      {"#1a7f37", "#f0fbf3"}};
constexpr Palette kNodePalettes[] = {{"#57606a", "#e6eaef"}, {"#57606a", "#d3e8fb"}, {"#afb8c1", "#ffffff"}};
constexpr Palette kSeverityPalettes[] = {{"#cf222e", "#ffe3e0"}, {"#9a6700", "#fff5c2"}};
constexpr std::string_view kNoteFill = "#ffefdd";
constexpr std::string_view kCaptionColor = "#57606a";

/// By EdgeKind. A back edge is written reversed, so that a loop's header stays above its body.
constexpr std::string_view kEdgeStyles[] = {
    "weight=4",
    "dir=back, penwidth=1.5, color=\"#8250df\"",
    R"(style=dashed, arrowhead=empty, color="#0969da", fontcolor="#0969da")",
    R"(style=dashed, arrowhead=empty, color="#1a7f37", fontcolor="#1a7f37")",
    "style=dotted, arrowhead=empty",
};

constexpr std::size_t kLabelColumns = 60;

/// All text goes through this, so none of it can be taken for markup or for one of Graphviz's escapes.
std::string escape_label(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (character == '\\') {
      escaped += "\\\\";
    } else if (std::string_view("&<>\"[]").find(character) != std::string_view::npos) {
      escaped += formatv("&#{};", int{character});
    } else {
      escaped += character;
    }
  }
  return escaped;
}

/// Breaks `text` into lines at spaces.
std::string wrap_label(std::string_view text, std::string_view indent = {}) {
  std::string wrapped;
  while (text.size() > kLabelColumns) {
    std::size_t space = text.rfind(' ', kLabelColumns);
    if (space == std::string_view::npos) space = text.find(' ');
    if (space == std::string_view::npos) break;
    wrapped += formatv("{}<br/>{}", escape_label(text.substr(0, space)), indent);
    text.remove_prefix(space + 1);
  }
  return wrapped + escape_label(text);
}

/// Graphviz rejects an element with no text.
std::string styled(std::string_view attributes, const std::string& markup) {
  return markup.empty() ? markup : formatv("<font {}>{}</font>", attributes, markup);
}

std::string as_code(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return styled(R"(face="Courier" point-size="10")", wrap_label(text, "&#160;&#160;&#160;&#160;"));
}

std::string as_caption(std::string_view text) {
  return styled(formatv(R"(color="{}" point-size="9")", kCaptionColor), escape_label(text));
}

class DotWriter {
 public:
  explicit DotWriter(const Drawing& drawing) : drawing_(drawing), contents_(drawing.groups().size() + 1) {
    for (Index group = 0; group < drawing.groups().size(); ++group)
      contents_of(drawing.groups()[group].parent).groups.push_back(group);
    for (Index node = 0; node < drawing.nodes().size(); ++node)
      contents_of(drawing.nodes()[node].group).nodes.push_back(node);
  }

  std::string write() {
    out_ = R"(digraph irvet {
  graph [fontname=Helvetica, fontsize=11, labelloc=t, labeljust=l, nodesep=0.3, ranksep=0.3, newrank=true];
  node [fontname=Helvetica, fontsize=11, shape=plain];
  edge [fontname=Helvetica, fontsize=9, arrowsize=0.7];
)";
    std::string title = drawing_.title;
    if (drawing_.is_full()) title += formatv(" (truncated after {} boxes and arrows)", Drawing::kMaxItems);
    if (!title.empty()) out_ += formatv("  label=<{}>;\n", escape_label(title));
    if (!drawing_.other_marks().shown.empty())
      write_node("findings", {.title = "Other findings", .marks = drawing_.other_marks()});
    write_contents(Drawing::kNone);
    for (const Drawing::Edge& edge : drawing_.edges()) write_edge(edge);
    return std::move(out_ += "}\n");
  }

 private:
  using Index = Drawing::Index;

  struct Contents {
    std::vector<Index> groups;
    std::vector<Index> nodes;
  };

  Contents& contents_of(Index group) { return group == Drawing::kNone ? contents_.back() : contents_[group]; }

  void write_contents(Index parent) {
    for (const Index node : contents_of(parent).nodes) write_node(formatv("n{}", node), drawing_.nodes()[node]);
    for (const Index index : contents_of(parent).groups) {
      const Drawing::Group& group = drawing_.groups()[index];
      const Palette palette = kGroupPalettes[static_cast<std::size_t>(group.kind)];
      out_ += formatv("  subgraph cluster_{} {{\n", index);
      out_ +=
          formatv(R"(  graph [label=<{0}>, style="rounded,filled", color="{1}", fontcolor="{1}", fillcolor="{2}"];)",
                  escape_label(group.title), palette.line, palette.fill);
      out_ += '\n';
      write_contents(index);
      out_ += "  }\n";
    }
  }

  void write_row(std::string_view fill, const std::string& markup) {
    out_ += formatv(R"(<tr><td align="left" balign="left" bgcolor="{}">{}</td></tr>)", fill, markup);
  }

  static Palette palette_of(const Diagnostic& finding) {
    return kSeverityPalettes[static_cast<std::size_t>(finding.severity)];
  }

  void write_node(std::string_view name, const Drawing::Node& node) {
    const std::vector<Diagnostic>& findings = node.marks.shown;
    const bool is_marked = !findings.empty();
    const Palette palette = is_marked ? palette_of(findings[0]) : kNodePalettes[static_cast<std::size_t>(node.kind)];
    out_ += formatv("  {} [", name);
    if (is_marked) out_ += formatv("class={}, ", name_of(findings[0].severity));
    out_ += formatv(R"(label=<<table border="{}" cellborder="0" cellspacing="0" cellpadding="4" color="{}">)",
                    is_marked ? 3 : 1, palette.line);
    write_row(palette.fill, formatv("<b>{} </b> {}", escape_label(node.title), as_caption(node.caption)));
    std::string lines;
    for (const std::string& line : node.lines) lines += (lines.empty() ? "" : "<br/>") + as_code(line);
    if (!lines.empty()) write_row("white", lines);
    for (const Diagnostic& finding : findings) write_finding(finding);
    for (const std::string& note : node.marks.notes) write_row(kNoteFill, wrap_label("note: " + note));
    if (node.marks.hidden != 0)
      write_row(palette.fill, as_caption(formatv("and {}", Counted{node.marks.hidden, "more finding"})));
    out_ += "</table>>];\n";
  }

  void write_finding(const Diagnostic& finding) {
    const Palette palette = palette_of(finding);
    std::string markup = styled(formatv(R"(color="{}")", palette.line),
                                wrap_label(formatv("{}: {}", name_of(finding.severity), finding.message)));
    if (const std::string code = as_code(finding.location.excerpt.text); !code.empty()) markup += "<br/>" + code;
    const std::string caption = caption_of(finding.location);
    markup += "<br/>" + as_caption(formatv("{}{}{}", finding.rule, caption.empty() ? "" : ", ", Brief{caption}));
    write_row(palette.fill, markup);
  }

  void write_edge(const Drawing::Edge& edge) {
    const bool is_back = edge.kind == Drawing::EdgeKind::Back;
    out_ += formatv("  n{} -> n{} [{}", is_back ? edge.to : edge.from, is_back ? edge.from : edge.to,
                    kEdgeStyles[static_cast<std::size_t>(edge.kind)]);
    if (!edge.label.empty()) out_ += formatv(", label=< {}>", escape_label(edge.label));
    out_ += "];\n";
  }

  const Drawing& drawing_;
  std::vector<Contents> contents_;  // by group; the last is the top level
  std::string out_;
};

}  // namespace

std::string to_dot(const Drawing& drawing) { return DotWriter(drawing).write(); }

}  // namespace irvet::report
