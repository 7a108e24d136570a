// Checks on the definitions of blend spaces and state graphs that need no clips, so a compiler can make them too.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.hpp"
#include "core/nearest_names.hpp"
#include "sinew/anim/state_machine.hpp"

namespace sinew {

/// A step of the way into a definition: a field, and an index into it or -1. The names are those of the JSON form.
struct DefStep {
  std::string_view field;
  int index = -1;
};
using DefPlace = std::vector<DefStep>;

/// The error, beginning like `states[2].clip: `.
Error at_place(const DefPlace& place, const Error& error);

/// On failure, these leave `place` at the fault.
Result<void> check_samples(std::span<const BlendSampleDef> samples, DefPlace& place);
Result<void> check_graph(const StateGraphDef& def, DefPlace& place);
/// An error begins with its place.
Result<void> check_graph(const StateGraphDef& def);

Result<void> check_fade_length(float seconds);

/// The index of the first of `items` that has this name. `kind` is what the error calls them.
template <class Named>
Result<int> find_named(const std::vector<Named>& items, std::string_view name, std::string_view kind) {
  for (int index = 0; index < std::ssize(items); ++index) {
    if (items[index].name == name) return index;
  }
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const Named& item : items) names.emplace_back(item.name);
  return make_error(ErrorCode::not_found, "there is no ", kind, " named \"", name, "\"", did_you_mean(name, names));
}

}  // namespace sinew
