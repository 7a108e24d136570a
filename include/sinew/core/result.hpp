#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace sinew {

/// What kind of thing went wrong. Later releases may add codes.
enum class ErrorCode {
  invalid_argument,  ///< NaN, a size out of range, an index past the end.
  stale_id,          ///< The object was destroyed, or never existed.
  not_found,         ///< No such file, clip or joint.
  io,                ///< The system refused a read or a write.
  malformed,         ///< Data that breaks its own format.
  unsupported,       ///< Well-formed data that this release cannot use.
  limit_exceeded,    ///< Past one of the documented limits.
  mismatch,          ///< Two things that are each valid do not belong together.
};

struct Error {
  ErrorCode code = ErrorCode::invalid_argument;
  std::string message;  ///< A sentence for people, in UTF-8, that names the cause.
};

/// A value, or the reason why there is none. Test it before taking either.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T>
  Result(U&& value, std::enable_if_t<std::is_convertible_v<U, T>, int> /*unused*/ = 0)
      : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  bool ok() const { return state_.index() == 0; }
  explicit operator bool() const { return ok(); }

  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }

  const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
};

/// Success, written `return {};`, or the reason for failure.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const { return !error_.has_value(); }
  explicit operator bool() const { return ok(); }

  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace sinew
