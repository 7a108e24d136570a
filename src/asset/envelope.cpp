#include "asset/envelope.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

constexpr std::size_t magic_size = 8;
constexpr std::size_t size_offset = 12;
constexpr std::size_t checksum_offset = 16;

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

}  // namespace

const FileKind* kind_of(std::span<const std::byte> file) {
  ByteReader reader(file);
  if (!std::ranges::equal(reader.read_bytes(compiled_magic.size()), bytes_of(compiled_magic))) return nullptr;
  const std::span<const std::byte> tag = reader.read_bytes(magic_size - compiled_magic.size());
  for (const FileKind& kind : file_kinds) {
    if (std::ranges::equal(tag, bytes_of(kind.tag))) return &kind;
  }
  return nullptr;
}

Bytes seal(const FileKind& kind, std::span<const std::byte> payload) {
  Bytes file;
  file.reserve(envelope_size + payload.size());
  ByteWriter writer(file);
  writer.write_bytes(bytes_of(compiled_magic));
  writer.write_bytes(bytes_of(kind.tag));
  writer.write(kind.version);
  writer.write(static_cast<std::uint32_t>(payload.size()));
  writer.write(hash_bytes(payload));
  writer.write_bytes(payload);
  return file;
}

Result<std::span<const std::byte>> unseal(const FileKind& kind, std::span<const std::byte> file) {
  const FileKind* found = kind_of(file);
  if (found == nullptr) {
    return make_error(ErrorCode::malformed, "it is not a compiled ", kind.name(), ". Make one with `sinew compile`.");
  }
  if (found->tag != kind.tag) {
    return make_error(ErrorCode::mismatch, "it is a compiled ", found->name(), ", not a ", kind.name());
  }
  ByteReader reader(file.subspan(magic_size));
  const auto version = reader.read<std::uint32_t>();
  const auto size = reader.read<std::uint32_t>();
  const auto checksum = reader.read<std::uint64_t>();
  if (reader.ok() && version != kind.version) {
    return make_error(ErrorCode::unsupported, "it has ", kind.name(), " format version ", version,
                      ", and this release reads version ", kind.version,
                      ". Compile its source again, or update Sinew.");
  }
  if (!reader.ok() || size > reader.remaining()) {
    return make_error(ErrorCode::malformed, "it is truncated after ", file.size(), " bytes. Compile its source again.");
  }
  const std::span<const std::byte> payload = file.subspan(envelope_size);
  if (size != payload.size() || checksum != hash_bytes(payload)) {
    return make_error(ErrorCode::malformed, "it is damaged: its checksum is wrong. Compile its source again.");
  }
  return payload;
}

bool has_stated_size(std::span<const std::byte> file) {
  return file.size() >= envelope_size &&
         ByteReader(file.subspan(size_offset)).read<std::uint32_t>() == file.size() - envelope_size;
}

std::uint64_t checksum_of(std::span<const std::byte> file) {
  return ByteReader(file.subspan(checksum_offset)).read<std::uint64_t>();
}

}  // namespace sinew
