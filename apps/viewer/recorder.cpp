#include "viewer/recorder.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <span>
#include <utility>

#include "viewer/model_files.hpp"

namespace sinew {
namespace {

std::vector<std::string> ffmpeg_command(const std::filesystem::path& output, PixelSize size, int frames_per_second) {
  // A GIF gets a palette made for it. Video that every player takes has even sides.
  const char* filter = extension_of(output) == ".gif" ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer"
                                                      : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
  // clang-format off
  return {"ffmpeg", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", fmt::format("{}x{}", size.width, size.height),
          "-framerate", std::to_string(frames_per_second), "-i", "pipe:0",
          "-vf", filter, "file:" + output.string()};
  // clang-format on
}

/// Gives 0, or the number of the error.
int spawn_reading(int input, std::vector<std::string> command, pid_t& process) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) words[index] = command[index].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  const int error = posix_spawnp(&process, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Recorder::Recorder(std::filesystem::path path, PixelSize size, int frames_per_second)
    : path_(std::move(path)),
      temporary_(path_.parent_path() / fmt::format("sinew-{:08x}.tmp{}", std::random_device()(), extension_of(path_))) {
  if (!std::ofstream(temporary_)) fail(std::strerror(errno));
  // A socket, because a write to a pipe whose reader has gone would end the process.
  int ends[2] = {-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
  if (error == 0) error = spawn_reading(ends[1], ffmpeg_command(temporary_, size, frames_per_second), ffmpeg_);
  close(ends[1]);
  input_ = ends[0];
  if (error == 0) return;
  close(input_);
  unlink(temporary_.c_str());
  fail(error == ENOENT ? "ffmpeg is not installed (on Debian, apt-get install ffmpeg)"
                       : fmt::format("ffmpeg cannot be started: {}", std::strerror(error)));
}

Recorder::~Recorder() {
  if (ffmpeg_ != 0) wait_for_ffmpeg();
  unlink(temporary_.c_str());
}

void Recorder::add(const Picture& frame) {
  for (std::span<const std::byte> rest = std::as_bytes(std::span(frame.pixels)); !rest.empty();) {
    const ssize_t sent = send(input_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail("ffmpeg stopped early");
    if (sent > 0) rest = rest.subspan(sent);
  }
}

void Recorder::finish() {
  if (!wait_for_ffmpeg()) fail("ffmpeg failed");
  std::error_code error;
  std::filesystem::rename(temporary_, path_, error);
  if (error) fail(error.message());
}

bool Recorder::wait_for_ffmpeg() {
  close(input_);
  const pid_t process = std::exchange(ffmpeg_, 0);
  int status = -1;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0;
}

void Recorder::fail(std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}: cannot write the recording: {}", path_.string(), cause));
}

}  // namespace sinew
