#include "anim/retarget/easing.hpp"

#include <algorithm>

namespace sinew::retarget {
namespace {

// Calls `visit` with each frame that is within `ease_time` of `frame`, and its nearness from 0 to 1.
template <class Visit>
void for_each_near(const Timeline& timeline, std::size_t frame, float ease_time, Visit visit) {
  const std::span<const float> times = timeline.times;
  const int laps = timeline.loops ? 1 : 0;
  for (int lap = -laps; lap <= laps; ++lap) {
    const float time = times[frame] + static_cast<float>(lap) * (times.back() - times.front());
    std::size_t other = std::ranges::lower_bound(times, time - ease_time) - times.begin();
    for (; other < times.size() && times[other] <= time + ease_time; ++other) {
      visit(other, fade(abs(times[other] - time), 0, ease_time));
    }
  }
}

}  // namespace

float fade(float value, float inner, float outer) {
  const float rest = clamp((outer - value) / (outer - inner), 0, 1);
  return rest * rest * (3 - 2 * rest);
}

std::vector<float> spread_peaks(std::span<const float> values, const Timeline& timeline, float ease_time) {
  std::vector<float> spread(values.size());
  for (std::size_t frame = 0; frame < values.size(); ++frame) {
    for_each_near(timeline, frame, ease_time, [&](std::size_t other, float nearness) {
      spread[frame] = max(spread[frame], values[other] * nearness);
    });
  }
  return spread;
}

std::vector<Vec3> smooth(std::span<const Vec3> values, const Timeline& timeline, float ease_time) {
  std::vector<Vec3> smoothed;
  for (std::size_t frame = 0; frame < values.size(); ++frame) {
    Vec3 sum;
    float total = 0;
    for_each_near(timeline, frame, ease_time, [&](std::size_t other, float nearness) {
      const std::size_t before = other > 0 ? other - 1 : 0, after = std::min(other + 1, values.size() - 1);
      const float weight = nearness * (timeline.times[after] - timeline.times[before]);
      sum += values[other] * weight;
      total += weight;
    });
    smoothed.push_back(total > 0 ? sum / total : values[frame]);
  }
  return smoothed;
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
