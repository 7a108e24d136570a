#pragma once

#include "asset/files.hpp"

namespace sinew {

/// Reads a source, or a file that one names. Importers read through nothing else, or a change to that file would not
/// cause a new compile. An error does not name the file: the caller does.
Result<Bytes> read_input(const std::filesystem::path& file);

/// Notes every read_input() on this thread for as long as it lives, even one that fails: a missing image may turn up.
class InputLog {
 public:
  struct Input {
    std::filesystem::path file;
    std::uint64_t stamp = 0;  ///< The disk's, from before the read.
    std::uint64_t hash = 0;   ///< See hash_of().
  };

  InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;
  ~InputLog();

  /// In the order read.
  const std::vector<Input>& inputs() const { return inputs_; }

  /// Of the bytes, or of the kind of failure.
  static std::uint64_t hash_of(const Result<Bytes>& file);

 private:
  friend Result<Bytes> read_input(const std::filesystem::path& file);

  InputLog* outer_;
  std::vector<Input> inputs_;
};

}  // namespace sinew
