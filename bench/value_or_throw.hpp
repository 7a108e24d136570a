#pragma once

#include <stdexcept>
#include <type_traits>
#include <utility>

#include "sinew/core/result.hpp"

namespace sinew::bench {

template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace sinew::bench
