#include "import/output_folder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>

#ifdef __linux__
#include <fcntl.h>
#endif

#include "asset/disk_file.hpp"
#include "asset/envelope.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, std::error_code error) {
  return make_error(ErrorCode::io, to_utf8(path), ": it cannot be written: ", error.message());
}

fs::path hidden_beside(const fs::path& folder, std::string_view suffix) {
  return folder.parent_path() / path_from_utf8(concatenate(".", to_utf8(folder.filename()), suffix));
}

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back(*entry);
  }
  return entries;
}

bool is_named_like_a_compiled_file(const fs::directory_entry& entry) {
  const std::string extension = to_utf8(entry.path().extension());
  std::error_code ignored;
  return entry.is_regular_file(ignored) &&
         std::ranges::any_of(file_kinds, [&](const FileKind& kind) { return kind.extension == extension; });
}

// Other engines have files named .mesh and .prefab too. An empty one is what a kill leaves.
bool is_compiled_file(const fs::directory_entry& entry) {
  if (!is_named_like_a_compiled_file(entry)) return false;
  std::error_code ignored;
  std::array<std::byte, compiled_magic.size()> start{};
  return entry.file_size(ignored) == 0 || (read_start_of_file(entry.path(), start) &&
                                           std::ranges::equal(start, std::as_bytes(std::span(compiled_magic))));
}

// Deletes a folder that has been replaced or abandoned, but moves whatever else was kept in it to `heir`.
void retire(const fs::path& folder, const fs::path& heir) {
  std::error_code error;
  if (!is_directory(fs::symlink_status(folder, error))) return;
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const fs::path inherited = heir / entry.path().filename();
    const bool has_successor = exists(inherited, error);
    if (has_successor ? is_named_like_a_compiled_file(entry) : is_compiled_file(entry)) {
      fs::remove(entry.path(), error);
    } else if (!has_successor) {
      fs::rename(entry.path(), inherited, error);
    }
  }
  fs::remove(folder, error);
}

std::error_code write_files(const fs::path& folder, std::span<const CompiledFile> files) {
  std::error_code error;
  if (!create_directories(folder, error) && error) return error;
  for (const CompiledFile& file : files) {
    errno = 0;
    std::ofstream stream(folder / path_from_utf8(file.name), std::ios::binary);
    stream.write(reinterpret_cast<const char*>(file.bytes.data()), std::ssize(file.bytes));
    stream.close();
    if (!stream) return {errno != 0 ? errno : EIO, std::generic_category()};
  }
  return {};
}

// Swaps two folders in one step, where the system and the file system can.
bool exchange([[maybe_unused]] const fs::path& a, [[maybe_unused]] const fs::path& b) {
#if defined(__linux__) && defined(RENAME_EXCHANGE)
  return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
#else
  return false;
#endif
}

// Afterwards the earlier output, if there was any, is in `staging` or in `backup`.
std::error_code move_into_place(const fs::path& staging, const fs::path& folder, const fs::path& backup) {
  std::error_code error, ignored;
  if (exists(folder, error)) {
    fs::permissions(staging, fs::status(folder, ignored).permissions(), ignored);
    if (exchange(staging, folder)) return {};
    fs::rename(folder, backup, error);
  }
  if (error) return error;
  fs::rename(staging, folder, error);
  if (error) fs::rename(backup, folder, ignored);
  return error;
}

}  // namespace

bool has_leftovers(const fs::path& folder) {
  std::error_code ignored;
  const fs::path target = weakly_canonical(folder, ignored);
  return exists(hidden_beside(target, ".new"), ignored) || exists(hidden_beside(target, ".old"), ignored);
}

Result<void> check_holds_only_clips(const fs::path& folder) {
  const std::vector<fs::directory_entry> entries = entries_of(folder);
  const auto has = [&](const FileKind& kind) {
    return std::ranges::any_of(entries, [&](const fs::directory_entry& entry) {
      return has_extension(entry.path(), kind.extension) && is_compiled_file(entry);
    });
  };
  if (entries.empty() || (has(clip_kind) && !has(mesh_kind) && !has(collider_kind))) return {};
  return make_error(
      ErrorCode::io, to_utf8(folder),
      ": the clips would replace this folder, but it is not a compiled folder of clips alone. Choose a new one.");
}

Result<void> replace_folder(const fs::path& folder, std::span<const CompiledFile> files) {
  std::error_code error;
  const fs::path target = weakly_canonical(folder, error);  // If it is a link, replace what the link leads to.
  if (error) return cannot_write(folder, error);
  if (exists(target, error) && !is_directory(target, error)) {
    return make_error(ErrorCode::io, to_utf8(folder),
                      ": it is a file, and the compiled folder needs its name. Choose another output folder.");
  }

  // First clear up after a compile that was killed.
  const fs::path staging = hidden_beside(target, ".new"), backup = hidden_beside(target, ".old");
  if (!exists(target, error)) fs::rename(backup, target, error);
  const auto clear_up = [&] {
    retire(staging, target);
    retire(backup, target);
  };
  clear_up();

  error = write_files(staging, files);
  if (!error) error = move_into_place(staging, target, backup);
  clear_up();
  if (error) return cannot_write(folder, error);
  return {};
}

}  // namespace sinew
