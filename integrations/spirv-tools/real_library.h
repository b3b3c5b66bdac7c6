// The SPIRV-Tools that the program is linked with. Its context and options are private structures, so the place of each
// field is found by changing a scratch object through the public interface.
#pragma once

#include <irvet/spirv_options.h>
#include <spirv-tools/libspirv.h>

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

namespace irvet::spirv_tools {

/// Null if the real library does not have it.
void* find_real_symbol(const char* name);

/// Throws std::runtime_error if the real library does not have it.
template <typename Function>
Function* real_function(const char* name) {
  void* const symbol = find_real_symbol(name);
  if (!symbol) throw std::runtime_error(std::string(name) + " is missing");
  return reinterpret_cast<Function*>(symbol);
}
#define IRVET_REAL(name) irvet::spirv_tools::real_function<decltype(name)>(#name)

using MessageConsumer = std::function<void(spv_message_level_t, const char*, const spv_position_t&, const char*)>;

class PrivateFields {
 public:
  /// Throws std::runtime_error if anything is not as expected.
  PrivateFields();

  /// Empty for an environment that irvet does not know. `options` may be null.
  std::optional<SpirvOptions> read(spv_const_context context, spv_const_validator_options options) const;
  const MessageConsumer& consumer_of(spv_const_context context) const;

 private:
  void find_environment();
  void find_consumer();
  void find_switches();
  void find_numbers();

  std::map<spv_target_env, TargetEnv> environments_;
  std::size_t environment_offset_ = 0;
  std::size_t consumer_offset_ = 0;
  /// Each copies one option.
  std::vector<std::function<void(spv_const_validator_options, SpirvOptions&)>> readers_;
};

}  // namespace irvet::spirv_tools
