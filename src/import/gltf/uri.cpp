#include "import/gltf/uri.hpp"

#include <tiny_gltf.h>

#include <charconv>

#include "import/input_log.hpp"
#include "import/source_errors.hpp"

namespace sinew::gltf {
namespace {

Bytes to_bytes(const auto& letters) {
  const auto* first = reinterpret_cast<const std::byte*>(letters.data());
  return {first, first + letters.size()};
}

// A % that starts no escape stands for itself, and so does +.
std::string decode_percent_escapes(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    const bool is_escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

Result<Bytes> read_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return malformed("its data URI has no data");
  const std::string data = decode_percent_escapes(uri.substr(comma + 1));
  if (!uri.substr(0, comma).ends_with(";base64")) return to_bytes(data);

  // tinygltf knows only a few media types, and the type does not matter here.
  std::vector<unsigned char> decoded;
  std::string media_type;
  if (!tinygltf::DecodeDataURI(&decoded, media_type, "data:application/octet-stream;base64," + data, 0, false)) {
    return malformed("its data URI is not base64");
  }
  return to_bytes(decoded);
}

// In lower case, or empty. One letter before a colon is a Windows drive.
std::string scheme_of(std::string_view uri) {
  const std::size_t end = uri.find_first_of(":/\\");
  if (end == std::string_view::npos || end < 2 || uri[end] != ':') return {};
  return to_lower_case(std::string(uri.substr(0, end)));
}

Result<Bytes> read_named_file(std::string name, const FileScope& scope) {
  SINEW_ASSIGN(const std::filesystem::path file, locate_named_file(std::move(name), scope));
  return read_input(file);
}

Result<Bytes> read_file_uri(std::string_view uri, const std::string& scheme, const FileScope& scope) {
  if (scheme == "file") {
    uri.remove_prefix(scheme.size() + 1);
    if (uri.starts_with("///")) uri.remove_prefix(2);
  } else if (!scheme.empty()) {
    return make_error(ErrorCode::unsupported, "Sinew reads nothing from a network. Put the file beside the source.");
  }
  const std::string decoded = decode_percent_escapes(uri);
  Result<Bytes> bytes = read_named_file(decoded, scope);
  if (bytes || bytes.error().code != ErrorCode::not_found || decoded == uri) return bytes;
  return read_named_file(std::string(uri), scope);  // Some exporters do not escape a % in a file's name.
}

}  // namespace

Result<Bytes> read_uri(const std::string& uri, const FileScope& scope) {
  const std::string scheme = scheme_of(uri);
  if (scheme == "data") return read_data_uri(uri);
  return within(read_file_uri(uri, scheme, scope), "\"", uri, "\"");
}

}  // namespace sinew::gltf
