#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)

#include "engine/vgf_join.h"

#include <algorithm>

#include "engine/registry.h"
#include "spirv/module/module.h"
#include "tosa/read/reading.h"
#include "tosa/read/vgf.h"

namespace irvet::engine {
namespace {

constexpr Rule kVgfEntryPoint{"tosa.vgf.entry-point",
                              "The entry point that a VGF module names must exist in its SPIR-V, and be of its type",
                              "VGF File Format"};

/// Any bytes are safe to scan.
bool has_entry_point(const tosa::VgfModule& module) {
  constexpr std::size_t kWord = sizeof(spirv::Word);
  const spirv::Op wanted = module.is_graph ? spirv::Op::GraphEntryPointARM : spirv::Op::EntryPoint;
  const std::size_t name_at = (module.is_graph ? 2 : 3) * kWord;
  std::string_view rest = module.spirv.substr(std::min(spirv::kHeaderWords * kWord, module.spirv.size()));
  while (rest.size() >= kWord) {
    const auto head = load_word<spirv::Word>(&rest.front());
    const std::string_view instruction = rest.substr(0, std::max<std::size_t>(head >> 16, 1) * kWord);
    if (static_cast<spirv::Op>(head & 0xFFFF) == wanted && instruction.size() > name_at) {
      const std::string_view name = instruction.substr(name_at);
      if (name.substr(0, name.find('\0')) == module.entry_point) return true;
    }
    rest.remove_prefix(instruction.size());
  }
  return false;
}

/// Makes the offsets count from the start of the file, and names the module.
void relocate(Report& report, const tosa::VgfModule& module) {
  const auto shift = [&](Location& location) {
    if (location.offset) *location.offset += module.spirv_offset;
  };
  for (Diagnostic& diagnostic : report.diagnostics) {
    shift(diagnostic.location);
    for (Note& note : diagnostic.notes) shift(note.location);
    diagnostic.notes.push_back({formatv("in module '{}'", module.name), {}});
  }
}

/// Both are values of `flag`. Versions and levels sort by their names.
std::string wider_value(std::string_view flag, const std::string& a, const std::string& b) {
  if (flag != "--profiles" && flag != "--extensions") return std::max(a, b);
  if (a == "none" || b == "none") return a == "none" ? b : a;
  std::string both = a;
  for (std::size_t begin = 0, end = 0; begin < b.size(); begin = end + 1) {
    end = std::min(b.find(',', begin), b.size());
    const std::string item = ',' + b.substr(begin, end - begin);
    if (formatv(",{},", both).find(item + ',') == std::string::npos) both += item;
  }
  return both;
}

void merge(Requirements& all, Requirements more) {
  for (Requirement& need : more.needs) {
    const bool is_ordered = need.kind.ends_with("version") || need.kind.ends_with("level");
    const auto known = std::ranges::find_if(all.needs, [&](const Requirement& other) {
      return other.kind == need.kind && (is_ordered || other.value == need.value);
    });
    if (known == all.needs.end()) {
      all.needs.push_back(std::move(need));
    } else if (known->value < need.value) {
      *known = std::move(need);
    }
  }
  std::ranges::move(more.entry_points, std::back_inserter(all.entry_points));
  for (std::size_t i = 0; i < more.flags.size(); ++i) {
    const std::string& flag = more.flags[i];
    const bool has_value = i + 1 < more.flags.size() && !more.flags[i + 1].starts_with("--");
    if (const auto known = std::ranges::find(all.flags, flag); known == all.flags.end()) {
      all.flags.push_back(flag);
      if (has_value) all.flags.push_back(more.flags[i + 1]);
    } else if (has_value) {
      known[1] = wider_value(flag, known[1], more.flags[i + 1]);
    }
    i += has_value;
  }
}

class VgfBackend final : public Backend {
 public:
  explicit VgfBackend(std::unique_ptr<Backend> tosa) : tosa_(std::move(tosa)) {}

  void check(Input input, Sink& sink) override {
    if (input.format != Format::Vgf) return tosa_->check(input, sink);
    for_each_module(input, sink, [&](Input module, Sink& own) { spirv_->check(module, own); });
  }

  Requirements requirements(Input input, Sink& sink) override {
    if (input.format != Format::Vgf) return tosa_->requirements(input, sink);
    Requirements all;
    for_each_module(input, sink, [&](Input module, Sink& own) { merge(all, spirv_->requirements(module, own)); });
    return all;
  }

  void print(Input input, Sink& sink, const TextWriter& write) override { tosa_->print(input, sink, write); }

  void draw(Input input, Sink& sink, Drawing& drawing) override {
    if (input.format != Format::Vgf) return tosa_->draw(input, sink, drawing);
    for_each_module(input, sink, [&](Input module, Sink& own) { spirv_->draw(module, own, drawing); });
  }

 private:
  template <typename Action>
  void for_each_module(Input input, Sink& sink, const Action& action) {
    if (!spirv_) spirv_ = make_backend(Ir::Spirv);
    tosa::read_vgf(input.bytes, sink, [&](const tosa::VgfModule& module) {
      Sink own(sink.options());
      action({module.spirv, Format::Spv}, own);
      Report report = own.take_report();
      if (report.valid && !has_entry_point(module)) {
        sink.report(kVgfEntryPoint, module.place, "module '{}' has no {} entry point '{}'", module.name,
                    module.is_graph ? "graph" : "shader", tosa::shortened(module.entry_point));
      }
      relocate(report, module);
      sink.merge(std::move(report));
    });
  }

  std::unique_ptr<Backend> tosa_;
  std::unique_ptr<Backend> spirv_;
};

}  // namespace

std::unique_ptr<Backend> with_vgf_modules(std::unique_ptr<Backend> tosa) {
  return std::make_unique<VgfBackend>(std::move(tosa));
}

extern constexpr RuleList kVgfJoinRules{&kVgfEntryPoint};

}  // namespace irvet::engine

#endif
