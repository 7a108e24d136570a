#include "sinew/core/bytes.hpp"

namespace sinew {

void ByteWriter::write_bytes(std::span<const std::byte> bytes) {
  buffer_->insert(buffer_->end(), bytes.begin(), bytes.end());
}

std::span<const std::byte> ByteReader::read_bytes(std::uint64_t size) {
  if (size > rest_.size()) {
    ok_ = false;
    rest_ = {};
    return {};
  }
  const std::span<const std::byte> bytes = rest_.first(size);
  rest_ = rest_.subspan(size);
  return bytes;
}

std::string ByteReader::read_string() {
  const std::span<const std::byte> bytes = read_bytes(read<std::uint32_t>());
  return bytes.empty() ? std::string() : std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace sinew
