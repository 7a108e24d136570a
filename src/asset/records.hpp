// What the payloads of all compiled files have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/errors.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

/// Another file in the same folder.
struct FileReference {
  std::string name;
  /// Its checksum, where a prefab names it. Its content hash, where a clip or a binding names its skeleton.
  std::uint64_t hash = 0;
};

inline void write_reference(const FileReference& reference, ByteWriter& writer) {
  writer.write_string(reference.name);
  writer.write(reference.hash);
}

inline FileReference read_reference(ByteReader& reader) { return {reader.read_string(), reader.read<std::uint64_t>()}; }

/// Writes a 32-bit count, then each record with `write(record, writer)`.
template <class Records, class Write>
void write_list(const Records& records, ByteWriter& writer, Write write) {
  writer.write(static_cast<std::uint32_t>(records.size()));
  for (const auto& record : records) write(record, writer);
}

/// Stops when the data runs out, so a false count costs nothing.
template <class Read>
auto read_list(ByteReader& reader, Read read) {
  std::vector<decltype(read(reader))> records;
  for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) records.push_back(read(reader));
  return records;
}

/// Fails unless the reader has used exactly the bytes that there were.
inline Result<void> check_finished(const ByteReader& reader) {
  if (reader.ok() && reader.remaining() == 0) return {};
  return make_error(ErrorCode::malformed, reader.ok() ? "it goes on after its last record" : "it ends inside a record");
}

}  // namespace sinew
