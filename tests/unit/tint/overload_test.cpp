// Holds the overload table against signatures that are written out here a second time, as plain text.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <sstream>

#include "support.h"

namespace irvet::tint {
namespace {

using Words = std::vector<std::string>;

Words split(const std::string& text) {
  Words words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// `names` : `result` `operands`. A capital letter after `$` takes each of its choices, the same one throughout.
// clang-format off
const std::pair<const char*, const char*> kSignatures[] = {
    {"abs subgroupAdd quadSwapX",           "$S $S"},
    {"abs subgroupAdd quadSwapX",           "vec$N<$S> vec$N<$S>"},
    {"sin sqrt fract saturate",             "$F $F"},
    {"sin sqrt fract saturate normalize",   "vec$N<$F> vec$N<$F>"},
    {"pow step",                            "$F $F $F"},
    {"pow step reflect",                    "vec$N<$F> vec$N<$F> vec$N<$F>"},
    {"clamp",                               "$S $S $S $S"},
    {"clamp",                               "vec$N<$S> vec$N<$S> vec$N<$S> vec$N<$S>"},
    {"mix fma",                             "$F $F $F $F"},
    {"mix fma",                             "vec$N<$F> vec$N<$F> vec$N<$F> vec$N<$F>"},
    {"mix refract",                         "vec$N<$F> vec$N<$F> vec$N<$F> $F"},
    {"select",                              "$A $A $A bool"},
    {"select",                              "vec$N<$A> vec$N<$A> vec$N<$A> bool"},
    {"select",                              "vec$N<$A> vec$N<$A> vec$N<$A> vec$N<bool>"},
    {"all",                                 "bool bool"},
    {"all",                                 "bool vec$N<bool>"},
    {"length",                              "$F $F"},
    {"length",                              "$F vec$N<$F>"},
    {"dot",                                 "$S vec$N<$S> vec$N<$S>"},
    {"cross",                               "vec3<$F> vec3<$F> vec3<$F>"},
    {"determinant",                         "$F mat$Nx$N<$F>"},
    {"transpose",                           "mat$Mx$N<$F> mat$Nx$M<$F>"},
    {"ldexp",                               "$F $F i32"},
    {"ldexp",                               "vec$N<$F> vec$N<$F> vec$N<i32>"},
    {"extractBits",                         "$I $I u32 u32"},
    {"extractBits",                         "vec$N<$I> vec$N<$I> u32 u32"},
    {"dpdx",                                "f32 f32"},
    {"dpdx",                                "vec$N<f32> vec$N<f32>"},
    {"pack4x8unorm",                        "u32 vec4<f32>"},
    {"unpack2x16float",                     "vec2<f32> u32"},
    {"arrayLength",                         "u32 ptr<$W,array<$I>,read_write>"},
    {"atomicAdd atomicExchange",            "$I ptr<$W,atomic<$I>,read_write> $I"},
    {"textureNumSamples",                   "u32 texture_multisampled_2d<$T>"},
    {"textureNumSamples",                   "u32 texture_depth_multisampled_2d"},
    {"textureSampleBias",                   "vec4<f32> texture_2d<f32> sampler vec2<f32> f32"},
    {"textureSampleBias",                   "vec4<f32> texture_2d_array<f32> sampler vec2<f32> $I f32"},
    {"textureSampleBias",                   "vec4<f32> texture_3d<f32> sampler vec3<f32> f32"},
    {"textureSampleBias",                   "vec4<f32> texture_cube<f32> sampler vec3<f32> f32"},
    {"textureSampleBias",                   "vec4<f32> texture_cube_array<f32> sampler vec3<f32> $I f32"},
    {"textureSampleCompare",                "f32 texture_depth_2d sampler_comparison vec2<f32> f32"},
    {"textureSampleCompare",                "f32 texture_depth_cube sampler_comparison vec3<f32> f32"},
    {"textureStore",                        "void texture_storage_2d<r32float,$X> vec2<$I> vec4<f32>"},
    {"textureStore",                        "void texture_storage_2d<rgba8sint,$X> vec2<$I> vec4<i32>"},
    {"textureStore",                        "void texture_storage_3d<rg32uint,$X> vec3<$I> vec4<u32>"},
    {"add sub mul div",                     "$S $S $S"},
    {"add sub mul div",                     "vec$N<$S> vec$N<$S> vec$N<$S>"},
    {"add sub mul div",                     "vec$N<$S> vec$N<$S> $S"},
    {"add sub mul div",                     "vec$N<$S> $S vec$N<$S>"},
    {"add sub",                             "mat$Nx$M<$F> mat$Nx$M<$F> mat$Nx$M<$F>"},
    {"mul",                                 "mat$Nx$M<$F> mat$Nx$M<$F> $F"},
    {"mul",                                 "mat$Nx$M<$F> $F mat$Nx$M<$F>"},
    {"mul",                                 "vec$M<$F> mat$Nx$M<$F> vec$N<$F>"},
    {"mul",                                 "vec$N<$F> vec$M<$F> mat$Nx$M<$F>"},
    {"mul",                                 "mat$Nx$M<$F> mat$Kx$M<$F> mat$Nx$K<$F>"},
    {"lt",                                  "bool $S $S"},
    {"lt",                                  "vec$N<bool> vec$N<$S> vec$N<$S>"},
    {"shr",                                 "$I $I u32"},
    {"shr",                                 "vec$N<$I> vec$N<$I> vec$N<u32>"},
};
// clang-format on

void expand(const std::string& pattern, std::set<Words>& signatures) {
  static const std::map<char, const char*> kChoices{{'F', "f16 f32"},
                                                    {'I', "i32 u32"},
                                                    {'T', "i32 u32 f32"},
                                                    {'S', "i32 u32 f16 f32"},
                                                    {'A', "bool i32 u32 f16 f32"},
                                                    {'N', "2 3 4"},
                                                    {'M', "2 3 4"},
                                                    {'K', "2 3 4"},
                                                    {'W', "storage workgroup"},
                                                    {'X', "write read_write"}};
  const std::size_t at = pattern.find('$');
  if (at == std::string::npos) {
    signatures.insert(split(pattern));
    return;
  }
  const std::string variable = pattern.substr(at, 2);
  for (const std::string& choice : split(kChoices.at(variable[1])))
    expand(replaced(pattern, variable, choice), signatures);
}

std::string call_text(const std::string& name, const Words& types) {
  std::string parameters;
  std::string operands;
  for (std::size_t i = 1; i < types.size(); ++i) {
    const std::string operand = (i == 1 ? "%p" : ", %p") + std::to_string(i);
    operands += operand;
    parameters += operand + ":" + types[i];
  }
  return in_function(parameters, "%1:" + types[0] + " = " + name + " " + operands);
}

TEST(TintOverloads, ChangingOneTypeIsAnErrorUnlessAnotherOverloadFits) {
  std::map<std::string, std::set<Words>> valid;
  std::set<std::string> all_types{"texture_storage_2d<r32float,read>", "ptr<function,f32,read_write>", "array<f32,2>"};
  for (const auto& [names, pattern] : kSignatures)
    for (const std::string& name : split(names)) expand(pattern, valid[name]);
  for (const auto& [name, signatures] : valid)
    for (const Words& signature : signatures) all_types.insert(signature.begin(), signature.end());
  all_types.erase("void");

  Validator validator({.max_errors = 1});
  int rejected = 0;
  int still_valid = 0;
  std::size_t turn = 0;
  for (const auto& [name, signatures] : valid) {
    for (const Words& signature : signatures) {
      ASSERT_TRUE(validator.check(call_text(name, signature), Format::Tir).valid) << call_text(name, signature);
      for (std::size_t position = 0; position < signature.size(); ++position) {
        for (const std::string& other : all_types) {
          Words changed = signature;
          changed[position] = other;
          const bool fits = signatures.contains(changed);
          if (other == signature[position] || (!fits && ++turn % 5 != 0)) continue;  // a fifth of the misses is plenty
          const Report report = validator.check(call_text(name, changed), Format::Tir);
          ASSERT_EQ(report.valid, fits) << call_text(name, changed);
          ASSERT_TRUE(fits || report.diagnostics[0].rule.starts_with("tint.overload.")) << call_text(name, changed);
          ++(fits ? still_valid : rejected);
        }
      }
    }
  }
  EXPECT_GT(rejected, 10'000);
  EXPECT_GT(still_valid, 100);
}

TEST(TintOverloads, MissListsTheNearestCandidatesFirst) {
  const Report report = check_text(call_text("textureSample", split("vec4<f32> texture_cube<f32> sampler vec2<f32>")));
  ASSERT_EQ(rules_of(report), Rules{"tint.overload.operands"});
  EXPECT_EQ(report.diagnostics[0].message,
            "no matching overload for textureSample(texture_cube<f32>, sampler, vec2<f32>)");
  EXPECT_EQ(report.diagnostics[0].notes[0].message,
            "candidate: textureSample(texture_cube<f32>, sampler, coords: vec3<f32>) -> vec4<f32>");
}

TEST(TintOverloads, WrongResultSaysTheRightOne) {
  EXPECT_EQ(check_text(call_text("transpose", split("f32 mat2x3<f16>"))).diagnostics[0].message,
            "the result has type f32, but transpose(mat2x3<f16>) returns mat3x2<f16>");
}

}  // namespace
}  // namespace irvet::tint
