// What the reader and the writer of `.ragdoll.json` share.
#pragma once

#include <string_view>

namespace sinew::ragdoll_json {

inline constexpr int version = 1;

enum class Kind { sphere, capsule, box, cylinder, hull };
inline constexpr std::string_view kind_names[] = {"sphere", "capsule", "box", "cylinder", "hull"};

}  // namespace sinew::ragdoll_json
