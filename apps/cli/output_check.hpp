#pragma once

#include <filesystem>
#include <span>

#include "sinew/core/result.hpp"

namespace sinew::cli {

/// What a command writes holds less than most sources do, so it never takes the place of one.
inline Result<void> check_is_no_input(const std::filesystem::path& output,
                                      std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code ignored; !equivalent(input, output, ignored)) continue;
    return Error{ErrorCode::invalid_argument, output.string() + ": it is one of the inputs. Choose another output."};
  }
  return {};
}

}  // namespace sinew::cli
