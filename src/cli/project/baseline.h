// A record of accepted findings, so that only new ones are reported. docs/projects.md describes the format.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "cli/batch/find_inputs.h"
#include "irvet/report.h"

namespace irvet::cli {

class Baseline {
 public:
  /// Starts empty. Its entries are relative to the folder of `path`.
  explicit Baseline(std::string path);

  /// These throw UsageError.
  void read();
  void write() const;
  /// Guards against `--write-baseline a.spv b.spv`.
  void require_replaceable() const;

  const std::string& path() const { return path_; }
  std::size_t finding_count() const;

  void record(const InputPath& input, const Report& report);
  /// Removes the findings that the baseline lists, and updates the verdict.
  void filter(const InputPath& input, Report& report);
  /// The entries with findings that no longer occur. A file that exists but was not checked has none.
  std::size_t count_stale_entries() const;

 private:
  struct Key {
    std::string file;
    std::string array;  // for a module that --scan found
    std::string rule;
    std::string message;
    auto operator<=>(const Key&) const = default;
  };

  Key key_of(const InputPath& input) const;
  Key key_of(Key input_key, const Diagnostic& diagnostic) const;

  std::string path_;
  std::string folder_;
  std::map<Key, std::size_t> counts_;
  std::map<Key, std::size_t> matched_;
  std::set<std::string> checked_files_;
  bool compares_messages_ = true;
};

}  // namespace irvet::cli
