// The reader of MLIR text.
#pragma once

#include "base/text_locator.h"
#include "tosa/read/mlir_parser.h"
#include "tosa/read/mlir_scopes.h"

namespace irvet::tosa {

/// What the parts of one text share.
struct TextFile {
  explicit TextFile(std::string_view whole) : text(whole), locator(whole), values_left(value_limit()) {}
  /// "%r:1000000" and aliases of function types make values that the text does not spell.
  std::size_t value_limit() const { return 65536 + text.size() / 8; }

  std::string_view text;
  TextLocator locator;
  std::size_t values_left;
  Unchecked unchecked;
  MissingData missing_data;
};

/// The offset of the first line of `text` that separates two parts, or its size.
std::size_t find_separator(std::string_view text, const Options& options);

class TextReader final : public Reader {
 public:
  /// Reads `part` of the file, or as much as comes before a separator that is outside all operations.
  TextReader(TextFile& file, std::string_view part, Graph& graph, Sink& sink);

  bool read() override;
  /// Where reading ended.
  const char* position() const { return cursor_.position(); }
  Location locate(Place place) override;
  std::string context(Op op) override;

 private:
  /// An operation that is being read. Its parts are the tops of the stacks, from these heights on.
  struct PendingOp {
    Block block;
    std::size_t results;
    std::size_t operands;
    std::size_t types;
    std::size_t attributes;
    std::size_t mentions;
    std::string_view name = {};
    OpCode code = OpCode::Foreign;
    Op op = {};  // none while nothing of it needs keeping
    Block last_block = {};
    std::size_t input_count = 0;  // of its types; the others are its results'
    const Type* alias = nullptr;  // a function type that has its types, in place of the stack
    std::string_view unknown_property = {};
    std::size_t open_brackets = 0;  // of a skipped operation
    bool is_generic = false;

    bool is_skipped() const { return code == OpCode::Foreign && !is_generic; }
  };
  /// Regions nest too deep for recursion. A form stops when it opens one, and `after_region` continues it.
  struct OpenRegion {
    PendingOp owner;
    Scopes::Mark mark;
    const char* opening;
    Block block;
  };
  /// The arguments that an operation names for its region, outside of it.
  struct Arguments {
    FlatVector<std::string_view> names;
    FlatVector<const Type*> types;  // those beyond the names are not the region's
  };

  // mlir_text.cpp: what all operations share.
  void read_file();
  void read_resources();
  bool reaches_separator();
  void operation(Block block);
  void complete(PendingOp& pending);
  void pop(const PendingOp& pending);
  void result_names();
  OpCode identify(std::string_view name, bool is_generic);
  void generic_form(PendingOp& pending);
  void generic_form_after_regions(PendingOp& pending);
  void skip_foreign(PendingOp& pending);
  void finish(PendingOp& pending);
  void define_results(const PendingOp& pending, const ValueList& values);
  void define_unknown_results(const PendingOp& pending);
  void report_unknown_property(const PendingOp& pending);
  void open_region(PendingOp& pending, Scopes::Kind kind, const Arguments* arguments = nullptr);
  void continue_region();
  void after_region(PendingOp& pending);
  Block add_block(PendingOp& pending, const Arguments& arguments);
  Arguments block_label();
  void operand();
  void operand_list();
  void spend_values(std::size_t count, Place place);

  // mlir_custom_forms.cpp
  void custom_form(PendingOp& pending);
  void custom_form_after_region(PendingOp& pending);
  void module_form(PendingOp& pending);
  void function_form(PendingOp& pending);
  void terminator_form(PendingOp& pending);
  void variable_form();
  void cond_if_form(PendingOp& pending);
  void while_loop_form(PendingOp& pending);
  FlatVector<std::string_view> assignments();
  void push_text(Key key, Attribute::Kind kind, std::string_view text);
  void push_type();
  void signature(PendingOp& pending);

  // mlir_locations.cpp
  Provenance provenance(Op op);

  TextFile& file_;
  std::string_view text_;
  Graph& graph_;
  Sink& sink_;
  Parser parser_;
  Cursor& cursor_;
  Scopes scopes_;
  FlatVector<ValueName> results_;
  FlatVector<ValueName> operands_;
  FlatVector<Id> unbound_;               // all kPoison
  FlatVector<std::uint32_t> locations_;  // by operation: where its loc(...) opens, or 0
  NameMap<std::string_view> resources_;
  FlatVector<OpenRegion> open_regions_;
  std::uint32_t abandoned_count_ = 0;
  std::uint32_t foreign_depth_ = 0;
  OpFinder finder_;
};

}  // namespace irvet::tosa
