// Answering an unknown name with those that were probably meant.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// The `most` names nearest to `wanted`, nearest first. Case is ignored, and a name that contains the other is near.
std::vector<std::string_view> nearest_names(std::string_view wanted, std::span<const std::string_view> names,
                                            std::size_t most = 3);

/// The end of a message: `; did you mean "walk", "walk_back" or "talk"?`, or nothing if there are no names.
std::string did_you_mean(std::string_view wanted, std::span<const std::string_view> names);
std::string did_you_mean(std::string_view wanted, std::span<const std::string> names);

}  // namespace sinew
