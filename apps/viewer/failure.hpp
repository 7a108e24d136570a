// The viewer is part of a program, so it throws; whoever runs it prints the message and exits with status 1.
#pragma once

#include <stdexcept>
#include <type_traits>

#include "sinew/core/result.hpp"

namespace sinew {

/// The value of a call into the library. An error is thrown.
template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace sinew
