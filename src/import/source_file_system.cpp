#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>

#if __has_include(<sys/file.h>)
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include "core/errors.hpp"
#include "import/input_log.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/import/compile.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// Makes others who compile this source, in any process, wait and then find it done. Where the system or the file system
// has no such locks, it does nothing.
class SourceLock {
 public:
  SourceLock(const SourceLock&) = delete;
  SourceLock& operator=(const SourceLock&) = delete;

#ifdef LOCK_EX
  explicit SourceLock(const path& source) : descriptor_(open(source.c_str(), O_RDONLY | O_CLOEXEC)) {
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
  }
  ~SourceLock() {
    if (descriptor_ >= 0) close(descriptor_);
  }

 private:
  int descriptor_;
#else
  explicit SourceLock(const path& /*source*/) {}
#endif
};

// One source and its compiled folder.
class Build {
 public:
  Build(path source, path output_folder) : source_(std::move(source)), output_folder_(std::move(output_folder)) {}

  Result<Bytes> read(const path& name, const ImportDef& def) {
    const std::lock_guard lock(mutex_);
    refresh(def);
    SINEW_TRY(outcome_);
    return DiskFileSystem().read(output_folder_ / source_.filename() / name);
  }

  std::uint64_t stamp(const ImportDef& def) {
    const std::lock_guard lock(mutex_);
    refresh(def);
    return compile_count_;
  }

 private:
  void refresh(const ImportDef& def) {
    const auto is_fresh = [](const InputLog::Input& input) {
      return DiskFileSystem().stamp(input.file) == input.stamp;
    };
    const bool could_not_write = !outcome_ && outcome_.error().code == ErrorCode::io;
    if (!inputs_.empty() && !could_not_write && std::ranges::all_of(inputs_, is_fresh)) return;
    const SourceLock lock(source_);
    const InputLog log;
    const Result<ImportedPrefab> compiled = compile(source_, output_folder_, def);
    outcome_ = compiled ? Result<void>() : compiled.error();
    inputs_ = log.inputs();
    ++compile_count_;
  }

  path source_;
  path output_folder_;
  std::mutex mutex_;
  std::vector<InputLog::Input> inputs_;
  Result<void> outcome_;
  std::uint64_t compile_count_ = 0;
};

}  // namespace

struct SourceFileSystem::State {
  State(path folder, ImportDef options) : cache_folder(std::move(folder)), def(std::move(options)) {}

  // Null unless the file's folder is really a source file.
  Build* build_for(const path& file) {
    std::error_code error;
    const path source = file.parent_path();
    if (!is_regular_file(source, error)) return nullptr;
    const path whole = absolute(source, error).lexically_normal();
    // Sources of one name in different folders must not share their output.
    const std::string folder = to_utf8(whole.parent_path());
    const path output_folder = cache_folder / std::to_string(hash_bytes(std::as_bytes(std::span(folder))));
    const std::lock_guard lock(mutex);
    return &builds.try_emplace(whole, source, output_folder).first->second;
  }

  path cache_folder;
  ImportDef def;
  std::mutex mutex;
  std::map<path, Build> builds;
};

SourceFileSystem::SourceFileSystem(std::filesystem::path cache_folder, ImportDef def)
    : state_(std::make_unique<State>(std::move(cache_folder), std::move(def))) {}

SourceFileSystem::~SourceFileSystem() = default;

Result<Bytes> SourceFileSystem::read(const std::filesystem::path& file) {
  Build* build = state_->build_for(file);
  return build != nullptr ? build->read(file.filename(), state_->def) : DiskFileSystem().read(file);
}

std::uint64_t SourceFileSystem::stamp(const std::filesystem::path& file) {
  Build* build = state_->build_for(file);
  return build != nullptr ? build->stamp(state_->def) : DiskFileSystem().stamp(file);
}

}  // namespace sinew
