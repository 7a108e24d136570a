#include "import/gltf/container.hpp"

#include "asset/envelope.hpp"
#include "import/source_errors.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew::gltf {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view glb_magic = "glTF";
constexpr std::size_t glb_header_size = 12;
constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;

std::string_view text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Drops a byte-order mark, and the zeros that some exporters pad with.
std::string_view trim_json(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

Result<Container> open_glb(std::span<const std::byte> file) {
  ByteReader header(file.subspan(glb_magic.size()));
  const auto version = header.read<std::uint32_t>();
  const auto size = header.read<std::uint32_t>();
  if (!header.ok()) return malformed("it is truncated inside its header. Copy or export it again.");
  if (version != 2) return make_error(ErrorCode::unsupported, "it is glTF ", version, ". Export it as glTF 2.0.");
  if (size > file.size()) {
    return malformed("it is truncated: it has ", file.size(), " of its ", size, " bytes. Copy or export it again.");
  }

  Container container;
  ByteReader chunks(file.first(size));
  chunks.read_bytes(glb_header_size);
  for (int chunk = 0; chunk == 0 || chunks.remaining() >= 2 * sizeof(std::uint32_t); ++chunk) {
    const auto chunk_size = chunks.read<std::uint32_t>();
    const auto type = chunks.read<std::uint32_t>();
    const std::span<const std::byte> data = chunks.read_bytes(chunk_size);
    if (!chunks.ok()) return malformed("it is truncated inside chunk ", chunk, ". Copy or export it again.");
    if (chunk == 0 && type != json_chunk) return malformed("its first chunk is not JSON. Export it again.");
    if (chunk == 0) container.json = trim_json(text_of(data));
    if (type == binary_chunk && container.binary.empty()) container.binary = data;
  }
  return container;
}

Error name_other_format(std::span<const std::byte> file) {
  const std::string_view text = text_of(file);
  if (file.empty()) return malformed("it is empty, so it is not a glTF file. Copy or export it again.");
  if (const FileKind* kind = kind_of(file)) return malformed("it is a compiled ", kind->name(), ", not a glTF file");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.starts_with("{\0"sv) ||
      text.starts_with("\0{"sv)) {
    return malformed("it is UTF-16 text, and glTF must be UTF-8. Save it as UTF-8.");
  }
  if (text.starts_with("version https://git-lfs")) {
    return malformed("it is a Git LFS pointer, not a glTF file. Run `git lfs pull`.");
  }
  return malformed("it is not a glTF file. Export the model as glTF 2.0 (.glb or .gltf).");
}

}  // namespace

Result<Container> open_container(std::span<const std::byte> file) {
  if (text_of(file).starts_with(glb_magic)) return open_glb(file);
  const std::string_view text = trim_json(text_of(file));
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || text[start] != '{' || text.starts_with("{\0"sv)) {
    return name_other_format(file);
  }
  return Container{.json = text};
}

}  // namespace sinew::gltf
