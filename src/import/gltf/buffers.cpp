#include "import/gltf/buffers.hpp"

#include "import/gltf/meshopt.hpp"
#include "import/source_errors.hpp"

namespace sinew::gltf {

Buffers::Buffers(const Document& document, std::span<const std::byte> binary, FileScope scope)
    : document_(document),
      binary_(binary),
      scope_(std::move(scope)),
      files_(document.buffers.size()),
      decompressed_views_(document.model.bufferViews.size()) {}

Result<std::span<const std::byte>> Buffers::buffer(int index) {
  const BufferSource& source = document_.buffers[index];
  std::span<const std::byte> bytes = binary_;
  if (!source.uri.empty()) {
    if (!files_[index]) {
      SINEW_ASSIGN(files_[index], read_uri(source.uri, scope_));
    }
    bytes = *files_[index];
  } else if (index != 0 || binary_.empty()) {
    return malformed("it has no URI, and no binary chunk holds its data");
  }
  if (bytes.size() < source.size) {
    const bool is_file = !source.uri.empty() && !source.uri.starts_with("data:");
    return malformed(is_file ? concatenate("\"", source.uri, "\"") : "its data", " is truncated: it has ", bytes.size(),
                     " of its ", source.size, " bytes. Copy or export it again.");
  }
  return bytes.first(source.size);
}

Result<std::span<const std::byte>> Buffers::range(int buffer_index, std::size_t offset, std::size_t size) {
  SINEW_ASSIGN(const std::span<const std::byte> bytes, within(buffer(buffer_index), "buffer ", buffer_index));
  if (offset + size > bytes.size()) {
    return malformed("a buffer view ends at byte ", offset + size, " of buffer ", buffer_index, ", which has ",
                     bytes.size());
  }
  return bytes.subspan(offset, size);
}

Result<std::span<const std::byte>> Buffers::view(int index) {
  const tinygltf::BufferView& view = document_.model.bufferViews[index];
  const tinygltf::Value& meshopt = extension(view.extensions, "EXT_meshopt_compression");
  if (!meshopt.IsObject()) return range(view.buffer, view.byteOffset, view.byteLength);

  std::optional<Bytes>& decompressed = decompressed_views_[index];
  if (!decompressed) {
    const auto integer = [&meshopt](const char* name) { return integer_or(member(meshopt, name), 0); };
    SINEW_ASSIGN(const auto compressed, range(integer("buffer"), integer("byteOffset"), integer("byteLength")));
    const MeshoptStream stream{.bytes = compressed,
                               .count = static_cast<std::size_t>(integer("count")),
                               .stride = static_cast<std::size_t>(integer("byteStride")),
                               .mode = member(meshopt, "mode").Get<std::string>(),
                               .filter = member(meshopt, "filter").Get<std::string>()};
    SINEW_ASSIGN(decompressed, within(decode_meshopt(stream), "buffer view ", index));
  }
  return std::span<const std::byte>(*decompressed);
}

}  // namespace sinew::gltf
