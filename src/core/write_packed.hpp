#pragma once

#include <array>

#include "sinew/core/bytes.hpp"

namespace sinew {

/// Writes the fields one after another, at the cost of one write.
template <PlainData... Fields>
void write_packed(ByteWriter& writer, const Fields&... fields) {
  std::array<std::byte, (sizeof(Fields) + ...)> bytes;
  std::byte* next = bytes.data();
  ((std::memcpy(next, &fields, sizeof fields), next += sizeof fields), ...);
  writer.write_bytes(bytes);
}

inline std::uint8_t as_byte(bool flag) { return static_cast<std::uint8_t>(flag); }

template <class Container>
std::uint32_t count_of(const Container& values) {
  return static_cast<std::uint32_t>(values.size());
}

}  // namespace sinew
