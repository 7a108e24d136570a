// Assertions about Result.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <type_traits>

#include "sinew/core/result.hpp"

namespace sinew::test {

/// The value of a call that has to succeed. A failure ends the test with the error's message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// For EXPECT_TRUE: whether the call failed with this code and a message that contains `words`.
template <class T>
testing::AssertionResult fails_with(const Result<T>& result, ErrorCode code, const std::string& words) {
  if (result) return testing::AssertionFailure() << "it succeeded";
  const Error& error = result.error();
  if (error.code == code && error.message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it failed with code " << static_cast<int>(error.code) << ": " << error.message;
}

}  // namespace sinew::test
