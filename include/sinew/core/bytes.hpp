#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sinew {

static_assert(std::endian::native == std::endian::little, "Stored data is little-endian and is copied as it stands");

/// What can be stored by copying its bytes. Leave out pointers and padding, and read booleans and enums as integers.
template <class T>
concept PlainData = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_same_v<T, bool>;

/// Appends values to a buffer that the caller owns. Saved state and compiled files are written with it.
class ByteWriter {
 public:
  explicit ByteWriter(std::vector<std::byte>& buffer) : buffer_(&buffer) {}

  void write_bytes(std::span<const std::byte> bytes);

  template <PlainData T>
  void write(const T& value) {
    write_bytes(std::as_bytes(std::span(&value, 1)));
  }

  /// Writes a 32-bit count, then the elements of a contiguous container.
  template <class Container>
  void write_array(const Container& values) requires PlainData<typename Container::value_type> {
    write(static_cast<std::uint32_t>(values.size()));
    write_bytes(std::as_bytes(std::span(values)));
  }

  void write_string(std::string_view text) { write_array(text); }

 private:
  std::vector<std::byte>* buffer_;
};

/// Reads what ByteWriter wrote. A read past the end gives zero or nothing and clears ok() for good, so a caller can
/// read a whole record and test once. No count in the data makes it allocate more than the data holds.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  std::size_t remaining() const { return rest_.size(); }

  /// The next `size` bytes, inside the reader's buffer.
  std::span<const std::byte> read_bytes(std::uint64_t size);

  template <PlainData T>
  T read() {
    T value{};
    const std::span<const std::byte> bytes = read_bytes(sizeof(T));
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof(T));
    return value;
  }

  template <PlainData T>
  std::vector<T> read_array() {
    const std::span<const std::byte> bytes = read_bytes(std::uint64_t{read<std::uint32_t>()} * sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  std::string read_string();

 private:
  std::span<const std::byte> rest_;
  bool ok_ = true;
};

}  // namespace sinew
