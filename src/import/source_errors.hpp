#pragma once

#include "asset/files.hpp"
#include "core/errors.hpp"

namespace sinew {

/// The limit on a source file, and on each buffer that is decoded from one.
inline constexpr int max_source_gibibytes = 1;

template <class... Parts>
Error malformed(const Parts&... parts) {
  return make_error(ErrorCode::malformed, parts...);
}

/// Call it before allocating what a count in a file asks for.
inline Result<void> check_decoded_size(std::uint64_t size) {
  if (size <= max_source_gibibytes * gibibyte) return {};
  return make_error(ErrorCode::limit_exceeded, "it would decode to ", size, " bytes; the limit is ",
                    max_source_gibibytes, " GiB");
}

/// `result`, with its error, if it is one, beginning with `context`.
template <class T, class... Parts>
Result<T> within(Result<T> result, const Parts&... context) {
  if (result) return result;
  return with_context(concatenate(context...), result.error());
}

/// How a message refers to something that may have no name: `mesh "body"`, or `mesh 3`.
inline std::string label(std::string_view kind, int index, std::string_view name) {
  return name.empty() ? concatenate(kind, " ", index) : concatenate(kind, " \"", name, "\"");
}

}  // namespace sinew
