#include "asset/files.hpp"

#include <algorithm>
#include <fstream>

#include "core/errors.hpp"

namespace sinew {
namespace {

// Making a path splits it into parts that are each allocated, so what is done for every file works on its text.
using PathText = std::basic_string_view<std::filesystem::path::value_type>;

std::size_t start_of_name(PathText text) {
  constexpr bool has_drives = std::filesystem::path::preferred_separator == '\\';
  const auto ends_folder = [](auto letter) {
    return letter == '/' || (has_drives && (letter == '\\' || letter == ':'));
  };
  std::size_t start = text.size();
  while (start > 0 && !ends_folder(text[start - 1])) --start;
  return start;
}

template <class Letter>
Letter lower_case_letter(Letter letter) {
  return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

}  // namespace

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
#ifdef _WIN32
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
#else
  return path.native();
#endif
}

std::filesystem::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

bool is_plainly_normal(const std::filesystem::path& path) {
  const PathText text = path.native();
  bool may_change = std::filesystem::path::preferred_separator != '/' || text.starts_with('.');
  for (std::size_t at = text.find('/'); !may_change && at < text.size() - 1; at = text.find('/', at + 1)) {
    may_change = text[at + 1] == '/' || text[at + 1] == '.';
  }
  return !may_change;
}

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
  const PathText text = file.native();
  if (text.size() <= extension.size()) return false;
  const std::size_t dot = text.size() - extension.size();
  return std::ranges::equal(text.substr(dot), extension, {}, lower_case_letter<PathText::value_type>) &&
         start_of_name(text.substr(0, dot)) < dot;
}

std::filesystem::path::string_type text_of_path_beside(const std::filesystem::path& file, std::string_view name) {
  const PathText folder = PathText(file.native()).substr(0, start_of_name(file.native()));
  std::filesystem::path::string_type text;
  text.reserve(folder.size() + name.size());
  text += folder;
#ifdef _WIN32
  text += path_from_utf8(name).native();
#else
  text += name;
#endif
  return text;
}

std::string to_lower_case(std::string text) {
  for (char& letter : text) letter = lower_case_letter(letter);
  return text;
}

}  // namespace sinew
