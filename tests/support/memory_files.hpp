#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "asset/encode.hpp"
#include "support/results.hpp"

namespace sinew::test {

/// An archive of compiled folders, whose reads can be counted and held up.
class MemoryFiles final : public FileSystem {
 public:
  void put(const std::string& file, Bytes bytes) {
    const std::lock_guard lock(mutex_);
    files_[file] = {std::move(bytes), ++last_stamp_};
  }
  void put(const std::string& folder, const Prefab& prefab) {
    for (CompiledFile& file : must(encode_prefab(prefab))) put(folder + "/" + file.name, std::move(file.bytes));
  }
  void put_clips(const std::string& folder, const std::vector<std::shared_ptr<const Clip>>& clips) {
    Prefab prefab{.name = folder, .skeleton = clips.at(0)->skeleton(), .clips = clips};
    prefab.clip_set = must(ClipSet::create(prefab.skeleton, clips));
    put(folder, prefab);
  }

  /// While it is stalled, no read returns.
  void stall(bool stalled) {
    const std::lock_guard lock(mutex_);
    stalled_ = stalled;
    news_.notify_all();
  }
  void wait_for_reads(int count) {
    std::unique_lock lock(mutex_);
    news_.wait(lock, [&] { return reads_ >= count; });
  }
  /// Those that have begun.
  int reads() {
    const std::lock_guard lock(mutex_);
    return reads_;
  }

  Result<Bytes> read(const std::filesystem::path& file) override {
    std::unique_lock lock(mutex_);
    ++reads_;
    news_.notify_all();
    news_.wait(lock, [this] { return !stalled_; });
    const auto found = files_.find(file.generic_string());
    if (found == files_.end()) return Error{ErrorCode::not_found, "it is not in the archive"};
    return found->second.first;
  }

  std::uint64_t stamp(const std::filesystem::path& file) override {
    const std::lock_guard lock(mutex_);
    const auto found = files_.find(file.generic_string());
    return found != files_.end() ? found->second.second : 0;
  }

 private:
  std::mutex mutex_;
  std::condition_variable news_;
  std::map<std::string, std::pair<Bytes, std::uint64_t>> files_;
  std::uint64_t last_stamp_ = 0;
  int reads_ = 0;
  bool stalled_ = false;
};

}  // namespace sinew::test
