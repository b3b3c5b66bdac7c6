#include "tosa/spec/target.h"

#include <bit>

namespace irvet::tosa {
namespace {

template <typename List>
Features features_of(const List& list) {
  Features features = 0;
  for (const auto item : list) features |= feature(item);
  return features;
}

}  // namespace

Features overridden(Features target, const TosaOptions& options) {
  const auto replace = [&](Features field, Features value) { target = (target & ~field) | value; };
  if (options.version) replace(kVersion1_1, *options.version == TosaVersion::V1_0 ? 0 : kVersion1_1);
  if (options.profiles) replace(kProfiles, features_of(*options.profiles));
  if (options.extensions) replace(kExtensions, features_of(*options.extensions));
  if (options.level) replace(kLevelNone, *options.level == TosaLevel::None ? kLevelNone : 0);
  return target;
}

std::string_view feature_name(Features one) {
  const auto bit = static_cast<std::size_t>(std::countr_zero(one));
  return one & kProfiles ? kTosaProfileNames[bit] : kTosaExtensionNames[bit - kTosaProfileNames.size()];
}

}  // namespace irvet::tosa
