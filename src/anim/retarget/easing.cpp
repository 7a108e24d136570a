#include "anim/retarget/easing.hpp"

namespace sinew::retarget {

float fade(float value, float inner, float outer) {
  const float rest = clamp((outer - value) / (outer - inner), 0, 1);
  return rest * rest * (3 - 2 * rest);
}

std::vector<float> spread_peaks(std::span<const float> values, std::span<const float> times, float ease_time) {
  std::vector<float> spread(values.size());
  std::size_t first = 0;
  for (std::size_t frame = 0; frame < values.size(); ++frame) {
    while (times[frame] - times[first] > ease_time) ++first;
    for (std::size_t other = first; other < values.size() && times[other] - times[frame] <= ease_time; ++other) {
      spread[frame] = max(spread[frame], values[other] * fade(abs(times[other] - times[frame]), 0, ease_time));
    }
  }
  return spread;
}

std::vector<FrameRun> join_near(std::span<const FrameRun> runs, std::span<const float> times, float least_gap) {
  std::vector<FrameRun> joined;
  for (const FrameRun run : runs) {
    if (joined.empty() || times[run.first] - times[joined.back().end - 1] >= least_gap) joined.push_back(run);
    joined.back().end = run.end;
  }
  if (joined.empty()) return joined;
  if (times[joined.front().first] - times.front() < least_gap) joined.front().first = 0;
  if (times.back() - times[joined.back().end - 1] < least_gap) joined.back().end = times.size();
  return joined;
}

void centre(FrameRun run, std::span<Vec3> shifts) {
  const std::span<Vec3> own = shifts.subspan(run.first, run.end - run.first);
  Vec3 sum;
  for (const Vec3 shift : own) sum += shift;
  const Vec3 mean = sum / static_cast<float>(own.size());
  const Vec3 origin = run.first == 0 ? own.front() : run.end == shifts.size() ? own.back() : mean;
  for (Vec3& shift : own) shift -= origin;
}

void bridge(std::span<const FrameRun> runs, std::span<const float> times, float ease_time, std::span<Vec3> shifts) {
  for (std::size_t next = 0; next <= runs.size(); ++next) {
    const bool after_run = next > 0, before_run = next < runs.size();
    const std::size_t first = after_run ? runs[next - 1].end : 0, end = before_run ? runs[next].first : times.size();
    const float start = times[after_run ? first - 1 : first], stop = times[before_run ? end : end - 1];
    const float span = min(ease_time, stop - start);
    for (std::size_t frame = first; frame < end && span > 0; ++frame) {
      if (after_run) shifts[frame] += shifts[first - 1] * fade(times[frame] - start, 0, span);
      if (before_run) shifts[frame] += shifts[end] * fade(stop - times[frame], 0, span);
    }
  }
}

}  // namespace sinew::retarget
