// The reader of MLIR text.
#pragma once

#include <vector>

#include "base/text_locator.h"
#include "tosa/read/mlir_parser.h"
#include "tosa/read/mlir_scopes.h"

namespace irvet::tosa {

class TextReader final : public Reader {
 public:
  TextReader(std::string_view text, Graph& graph, Sink& sink);

  bool read() override;
  Location locate(Place place) override;
  std::string context(const Op& op) override;

 private:
  /// An operation that is being read. Its parts are the tops of the stacks, from these heights on.
  struct Draft {
    Block& block;
    std::size_t results;
    std::size_t operands;
    std::size_t types;
    std::size_t attributes;
    std::string_view name = {};
    OpCode code = OpCode::Foreign;
    Op* op = nullptr;  // null while nothing of it needs keeping
    Block* last_block = nullptr;
    std::size_t input_count = 0;  // of its types; the others are its results'
  };
  /// The arguments that an operation names for its region, outside of it.
  struct Arguments {
    std::vector<std::string_view> names;
    std::vector<const Type*> types;
  };

  // mlir_text.cpp: what all operations share.
  void read_file();
  void read_resources();
  void operation(Block& block);
  void result_names();
  OpCode identify(std::string_view name, bool is_generic);
  void generic_form(Draft& draft);
  void step_over(Draft& draft);
  void finish(Draft& draft);
  void define_results(const Draft& draft, std::span<Value> values);
  void define_unknown_results(const Draft& draft);
  void region(Draft& draft, Scopes::Kind kind, const Arguments* arguments = nullptr);
  Block& add_block(Draft& draft, const Arguments& arguments);
  Arguments block_label();
  void operand();
  void operand_list();
  void spend_values(std::size_t count, Place place);

  // mlir_custom_forms.cpp
  void custom_form(Draft& draft);
  void module_form(Draft& draft);
  void function_form(Draft& draft);
  void terminator_form(Draft& draft);
  void variable_form();
  void cond_if_form(Draft& draft);
  void while_loop_form(Draft& draft);
  std::vector<std::string_view> assignments();
  void push_text(Key key, Attribute::Kind kind, std::string_view text);
  void push_type();
  void signature(Draft& draft);

  // mlir_locations.cpp
  Provenance provenance(const Op& op);

  std::string_view text_;
  Graph& graph_;
  Sink& sink_;
  Parser parser_;
  Cursor& cursor_;
  Scopes scopes_;
  std::vector<ValueName> results_;
  std::vector<ValueName> operands_;
  std::vector<const Value*> unbound_;
  NameMap<std::string_view> resources_;
  Unchecked unchecked_;
  std::size_t values_left_;
  std::uint32_t depth_ = 0;
  std::uint32_t foreign_depth_ = 0;
  TextLocator locator_;
  OpFinder finder_;
};

}  // namespace irvet::tosa
