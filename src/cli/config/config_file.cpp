// The only unit that includes toml++, which is slow to compile. It has its own folder to stay out of unity builds.
#include "cli/config/config_file.h"

// toml++ 3.3 asserts on some malformed input, which it goes on to reject. Under NDEBUG it would assume those instead.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

#include "base/format.h"
#include "base/suggest.h"
#include "cli/project/files.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kMaxMebibytes = 1;
/// toml++ recurses once for each part of a dotted key, without a limit.
constexpr std::ptrdiff_t kMaxDots = 10000;

bool takes_path(const Flag& flag, std::string_view value) {
  return (flag.value.starts_with("FILE") || flag.value.starts_with("DIR")) &&
         std::find(flag.choices.begin(), flag.choices.end(), value) == flag.choices.end();
}

struct Entry {
  const toml::key* key;
  const toml::node* value;
};

/// toml++ sorts keys by name, but the order of `ignore`, `warn` and `deny` matters.
std::vector<Entry> in_source_order(const toml::table& table) {
  std::vector<Entry> entries;
  for (const auto& [key, value] : table) entries.push_back({&key, &value});
  std::sort(entries.begin(), entries.end(),
            [](Entry a, Entry b) { return a.key->source().begin < b.key->source().begin; });
  return entries;
}

class ConfigReader {
 public:
  ConfigReader(const std::string& path, const std::vector<const Flag*>& keys)
      : path_(path), folder_(parent_folder(path)), keys_(keys) {}

  ConfigFile read() const {
    const toml::table root = parse();
    ConfigFile config;
    for (const auto [key, value] : in_source_order(root)) {
      if (key->str() != "override") {
        add_flag(find_flag(*key, "override"), *value, config.flags);
      } else if (const toml::array* tables = value->as_array();
                 tables && (tables->empty() || tables->is_array_of_tables())) {
        for (const toml::node& table : *tables) config.overrides.push_back(read_override(*table.as_table()));
      } else {
        fail(key->source(), "each override must start with [[override]]");
      }
    }
    return config;
  }

 private:
  toml::table parse() const {
    const std::string text = read_text_file(path_, kMaxMebibytes);
    if (std::count(text.begin(), text.end(), '.') > kMaxDots)
      throw UsageError(formatv("{}: the file is too complex: it has more than {} dots", path_, kMaxDots));
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
  }

  std::string origin_of(const toml::source_region& region) const { return formatv("{}:{}", path_, region.begin.line); }

  [[noreturn]] void fail(const toml::source_region& region, std::string_view message) const {
    throw UsageError(formatv("{}: {}", origin_of(region), message));
  }

  /// `other_key` is the one key of the table that is not a flag.
  const Flag& find_flag(const toml::key& key, std::string_view other_key) const {
    NearestName nearest(key.str());
    nearest.offer(other_key);
    for (const Flag* flag : keys_) {
      if (flag->name.substr(2) == key.str()) return *flag;
      nearest.offer(flag->name.substr(2));
    }
    if (nearest.best().empty())
      fail(key.source(), formatv("unknown key '{}'; the keys are the long flags of `irvet check`", key.str()));
    fail(key.source(), formatv("unknown key '{}'; did you mean '{}'?", key.str(), nearest.best()));
  }

  Override read_override(const toml::table& table) const {
    Override result;
    for (const auto [key, value] : in_source_order(table)) {
      if (key->str() == "files") {
        for (const toml::node* item : items_of(*value)) result.files.push_back(read_glob(*item));
        continue;
      }
      const Flag& flag = find_flag(*key, "files");
      if (!flag.is_per_file())
        fail(key->source(), formatv("'{}' applies to the whole run; move it above the first [[override]]", key->str()));
      add_flag(flag, *value, result.flags);
    }
    if (result.files.empty()) fail(table.source(), R"(this override has no files; add files = ["GLOB"])");
    return result;
  }

  Glob read_glob(const toml::node& node) const {
    if (!node.is_string()) fail(node.source(), "files: expected a glob, as a string");
    try {
      return {node.as_string()->get(), folder_};
    } catch (const UsageError& error) {
      fail(node.source(), formatv("files: {}", error.what()));
    }
  }

  static std::vector<const toml::node*> items_of(const toml::node& value) {
    if (!value.is_array()) return {&value};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *value.as_array()) items.push_back(&item);
    return items;
  }

  void add_flag(const Flag& flag, const toml::node& value, std::vector<GivenFlag>& flags) const {
    const auto add = [&](const toml::node& node, std::string text, bool is_reset) {
      flags.push_back({&flag, std::move(text), origin_of(node.source()), folder_, is_reset});
    };
    if (flag.value.empty()) {
      if (!value.is_boolean()) fail(value.source(), formatv("{}: expected true or false", flag.name.substr(2)));
      add(value, "", !value.as_boolean()->get());
    } else if (value.is_table() && flag.takes_assignment()) {
      for (const auto [key, item] : in_source_order(*value.as_table())) {
        const std::string text = item->is_boolean() ? formatv("{}", item->as_boolean()->get()) : text_of(flag, *item);
        add(*item, formatv("{}={}", key->str(), text), false);
      }
    } else if (const std::vector<const toml::node*> items = items_of(value); items.empty()) {
      // `extensions = []` means no extensions, not the module's own.
      const bool takes_none = flag.takes_list();
      add(value, takes_none ? "none" : "", !takes_none);
    } else {
      for (const toml::node* item : items) add(*item, text_of(flag, *item), false);
    }
  }

  /// The value as it would be written on the command line.
  std::string text_of(const Flag& flag, const toml::node& value) const {
    if (const auto* text = value.as_string())
      return takes_path(flag, **text) ? relative_path(join_path(folder_, **text), ".") : **text;
    if (const auto* integer = value.as_integer()) return formatv("{}", **integer);
    if (const auto* number = value.as_floating_point()) {
      const std::string text = formatv("{}", **number);
      return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
    }
    fail(value.source(), formatv("{}: expected {} as a string or a number", flag.name.substr(2), flag.value));
  }

  const std::string& path_;
  std::string folder_;
  const std::vector<const Flag*>& keys_;
};

}  // namespace

ConfigFile read_config_file(const std::string& path, const std::vector<const Flag*>& keys) {
  return ConfigReader(path, keys).read();
}

}  // namespace irvet::cli
