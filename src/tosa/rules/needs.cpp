#include "tosa/rules/needs.h"

#include "base/format.h"

namespace irvet::tosa {

void Needs::resolve(Features condition) {
  for (const auto& [key, part] : parts_) {
    if (!(key & condition)) continue;
    std::vector<Note>& reasons = parts_[key & ~condition].reasons;
    for (const Note& reason : part.reasons)
      if (reasons.size() < kMaxReasons) reasons.push_back(reason);
  }
}

Requirements Needs::minimum_target() {
  resolve(parts_.contains(kVersion1_1) ? kIfDraft : kIfReleased);
  Requirements minimum;
  const auto has = [&](Features part) { return parts_.contains(part); };
  const auto add = [&](std::string kind, std::string_view value, Features part) {
    Requirement& requirement = minimum.needs.emplace_back(Requirement{std::move(kind), std::string(value), {}});
    if (has(part)) requirement.reasons = parts_.at(part).reasons;
  };
  const auto add_each = [&](const char* kind, Features among) {
    std::string list;
    for (Features one = 1; one <= among; one <<= 1) {
      if (!(one & among) || !has(one)) continue;
      add(kind, feature_name(one), one);
      list += formatv("{}{}", list.empty() ? "" : ",", feature_name(one));
    }
    return list.empty() ? "none" : list;
  };

  const std::string_view version = kTosaVersionNames[has(kVersion1_1)];
  add("version", version, kVersion1_1);
  std::string profiles = add_each("profile", kProfiles);
  if (profiles == "none" && has(kProfiles)) {
    add("profile", join_list(kTosaProfileNames, "or"), kProfiles);
    profiles = kTosaProfileNames[0];
  }
  const std::string extensions = add_each("extension", kExtensions);
  // For dynamic dimensions alone, prefer the released version at level none to the draft at 8k.
  const Features level_part = !has(kLevelNone) && !has(kVersion1_1) ? kVersionOrLevel : kLevelNone;
  const std::string_view level = kTosaLevelNames[has(level_part)];
  add("level", level, level_part);
  minimum.flags = {"--tosa-version", std::string(version), "--profiles", profiles,
                   "--extensions",   extensions,           "--level",    std::string(level)};
  return minimum;
}

}  // namespace irvet::tosa
