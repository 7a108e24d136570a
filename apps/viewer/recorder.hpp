#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

#include "viewer/picture.hpp"

namespace sinew {

inline constexpr std::string_view recording_extensions[] = {".gif", ".mp4", ".webm", ".mkv", ".mov"};

/// Writes a GIF or a video, as the file's extension says, through the `ffmpeg` on the path. A failure is thrown. Until
/// finish() has succeeded, what was at `path` stays as it was.
class Recorder {
 public:
  Recorder(std::filesystem::path path, PixelSize size, int frames_per_second);
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Of the size that was given.
  void add(const Picture& frame);
  void finish();

 private:
  /// Ends the input and waits. True if ffmpeg succeeded.
  bool wait_for_ffmpeg();
  [[noreturn]] void fail(std::string_view cause) const;

  std::filesystem::path path_, temporary_;
  int input_ = -1;
  pid_t ffmpeg_ = 0;
};

}  // namespace sinew
