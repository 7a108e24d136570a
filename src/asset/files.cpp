#include "asset/files.hpp"

#include <fstream>

#include "core/errors.hpp"

namespace sinew {

Result<Bytes> read_file(const std::filesystem::path& path, int max_gibibytes) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) {
    return make_error(ErrorCode::not_found, "there is no such file. Check the path.");
  }
  if (!error && !is_regular_file(status)) {
    return make_error(ErrorCode::io, is_directory(status) ? "it is a folder, not a file" : "it is not a regular file");
  }
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return make_error(ErrorCode::io, "it cannot be read: ", error.message());
  if (size > max_gibibytes * gibibyte) {
    return make_error(ErrorCode::limit_exceeded, "it has ", size, " bytes; the limit is ", max_gibibytes, " GiB");
  }

  std::ifstream file(path, std::ios::binary);
  if (!file) return make_error(ErrorCode::io, "it cannot be opened. Check its permissions.");
  Bytes bytes(size);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    return make_error(ErrorCode::io, "only ", file.gcount(), " of its ", size, " bytes could be read");
  }
  return bytes;
}

Error blame_file(const std::filesystem::path& path, const Error& error) {
  const ErrorCode code = error.code == ErrorCode::invalid_argument ? ErrorCode::malformed : error.code;
  return with_context(to_utf8(path), {code, error.message});
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string to_lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

}  // namespace sinew
