#include "result_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <stdexcept>
#include <system_error>

namespace sinew::bench {
namespace {

template <class Items, class ToText>
std::string joined(const Items& items, ToText to_text) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ",").append(to_text(item));
  return text;
}

/// JSON has no word for what an engine that blows up reports.
std::string number_text(float value) { return is_finite(value) ? fmt::format("{}", value) : "null"; }

std::string milliseconds_text(double value) { return fmt::format("{:.6f}", value); }

std::string state_text(const BodyState& state) {
  const auto& [p, q, v, w] = state;
  const std::initializer_list<float> numbers{p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};
  return fmt::format("[{}]", joined(numbers, number_text));
}

std::string sample_text(const Sample& sample) {
  return fmt::format("\n{{\"step\":{},\"bodies\":[{}]}}", sample.step, joined(sample.bodies, state_text));
}

std::string stage_text(const StageTime& stage) {
  return fmt::format("\"{}\":{}", stage.name, milliseconds_text(stage.milliseconds));
}

std::string result_text(const PhysicsResult& result) {
  std::string text = fmt::format("{{\"engine\":\"{}\",\"threads\":{},", result.engine, result.threads);
  if (!result.vector_target.empty()) text += fmt::format("\"vector_target\":\"{}\",", result.vector_target);
  if (result.state_hash) text += fmt::format("\"state_hash\":\"{:016x}\",", *result.state_hash);
  if (result.peak_memory_mib) text += fmt::format("\"peak_memory_mib\":{:.2f},", *result.peak_memory_mib);
  if (!result.mean_stage_times.empty()) {
    text += fmt::format("\"stage_ms\":{{{}}},", joined(result.mean_stage_times, stage_text));
    text += fmt::format("\"serial_ms\":{},", milliseconds_text(result.mean_serial_milliseconds));
  }
  return text + fmt::format("\n\"step_ms\":[{}],\n\"samples\":[{}],\n\"hits\":[{}]}}\n",
                            joined(result.step_milliseconds, milliseconds_text), joined(result.samples, sample_text),
                            joined(result.hits, number_text));
}

std::error_code write_text(const std::string& path, const std::string& text) {
  errno = 0;
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return file ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

std::error_code replace_text(const std::string& path, const std::string& text) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_text(path, text);  // A pipe, device or link.

  const std::string temporary = path + ".partial";
  std::error_code error = write_text(temporary, text);
  if (!error) fs::rename(temporary, path, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

void write_result(const std::string& path, const PhysicsResult& result) {
  if (const std::error_code error = replace_text(path, result_text(result))) {
    throw std::runtime_error(fmt::format("{}: cannot write the result: {}", path, error.message()));
  }
}

}  // namespace sinew::bench
