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
  if (error) return make_error(ErrorCode::io, "it cannot be read: ", error.message());

  // Most of the cost of a small file is in looking up its path, so the open file is asked for its size.
  std::filebuf file;
  file.pubsetbuf(nullptr, 0);
  if (file.open(path, std::ios::in | std::ios::binary) == nullptr) {
    return make_error(ErrorCode::io, "it cannot be opened. Check its permissions.");
  }
  const std::streamoff size = file.pubseekoff(0, std::ios::end);
  if (size < 0 || file.pubseekpos(0) != 0) return make_error(ErrorCode::io, "it cannot be read: it has no size");
  if (static_cast<std::uintmax_t>(size) > max_gibibytes * gibibyte) {
    return make_error(ErrorCode::limit_exceeded, "it has ", size, " bytes; the limit is ", max_gibibytes, " GiB");
  }
  Bytes bytes(size);
  // A stream, since the buffer alone may throw.
  if (std::istream stream(&file); !stream.read(reinterpret_cast<char*>(bytes.data()), size)) {
    return make_error(ErrorCode::io, "only ", stream.gcount(), " of its ", size, " bytes could be read");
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
