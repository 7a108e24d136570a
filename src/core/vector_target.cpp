#include "sinew/core/vector_target.hpp"

#include <hwy/targets.h>

#include <array>
#include <cstdint>

#include "core/errors.hpp"

namespace sinew {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bits;
};

constexpr std::array<Target, 5> targets_best_first = {{{"avx512", HWY_AVX3},
                                                       {"avx2", HWY_AVX2},
                                                       {"sse4", HWY_SSE4},
                                                       {"neon", HWY_NEON},
                                                       {"scalar", HWY_EMU128 | HWY_SCALAR}}};

std::int64_t enabled_targets() { return hwy::SupportedTargets() & HWY_TARGETS; }

// Highway's overriding mask, unlike DisableTargets, can be lifted again to see what the processor has.
void enable_only(std::int64_t bits) { hwy::SetSupportedTargetsForTest(bits); }

}  // namespace

std::vector<std::string_view> supported_vector_targets() {
  const std::int64_t enabled = enabled_targets();
  enable_only(0);
  const std::int64_t supported = enabled_targets();
  if (enabled != supported) enable_only(enabled);

  std::vector<std::string_view> names;
  for (const Target& target : targets_best_first) {
    if ((target.bits & supported) != 0) names.push_back(target.name);
  }
  return names;
}

std::string_view vector_target() {
  const std::int64_t enabled = enabled_targets();
  for (const Target& target : targets_best_first) {
    if ((target.bits & enabled) != 0) return target.name;
  }
  return targets_best_first.back().name;
}

Result<void> use_vector_target(std::string_view name) {
  std::string choices;
  bool supported = false;
  for (const std::string_view choice : supported_vector_targets()) {
    supported = supported || choice == name;
    choices += concatenate(choices.empty() ? "" : ", ", choice);
  }
  if (!supported) {
    return make_error(ErrorCode::unsupported, "vector target \"", name, "\" is not available here; choose from ",
                      choices);
  }
  for (const Target& target : targets_best_first) {
    if (target.name == name) enable_only(target.bits & HWY_TARGETS);
  }
  return {};
}

}  // namespace sinew
