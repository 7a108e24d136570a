#include "anim/retarget/footfalls.hpp"

#include <algorithm>

namespace sinew::retarget {
namespace {

// Lengths are in leg lengths, each about 0.85 m on a person.
constexpr float most_planted_speed = 0.35F;  // A second.
constexpr float most_planted_height = 0.06F;
constexpr float most_heel_lift = 0.035F;  // Above the other point of the sole.
constexpr float speed_window = 0.025F;    // Seconds to each side, to see through the jitter of motion capture.
constexpr float least_stance_time = 0.09F;

float lowest(const Sole& sole) { return min(sole[0].y, sole[1].y); }

// The whole of a still window is marked, so that a foot which stops dead is held from that very frame.
void mark_still_points(std::span<FootFrame> frames, std::span<const float> times, float most_speed) {
  std::size_t first = 0, last = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    while (first + 1 < frame && times[frame] - times[first + 1] >= speed_window) ++first;
    while (last + 1 < frames.size() && times[last] - times[frame] < speed_window) ++last;
    for (int point = 0; point < 2; ++point) {
      const float moved = distance(frames[first].sole[point], frames[last].sole[point]);
      if (moved > most_speed * (times[last] - times[first])) continue;
      for (std::size_t still = first; still <= last; ++still) frames[still].planted[point] = true;
    }
  }
}

// The usual height of the lower foot while it is still; or, if it never is, the lowest that it gets.
float estimate_floor(const Footfalls& falls) {
  std::vector<float> heights;
  float least = lowest(falls.feet[0][0].sole);
  for (std::size_t frame = 0; frame < falls.feet[0].size(); ++frame) {
    const FootFrame &left = falls.feet[0][frame], &right = falls.feet[1][frame];
    const FootFrame& lower = lowest(left.sole) < lowest(right.sole) ? left : right;
    least = min(least, lowest(lower.sole));
    if (lower.is_planted()) heights.push_back(lowest(lower.sole));
  }
  if (heights.empty()) return least;
  std::stable_sort(heights.begin(), heights.end());
  return heights[heights.size() / 3];  // Below the median, since people climb on things more than they dig.
}

// A foot that swings back and forth is still for a moment at each end.
void forget_brief_stances(std::span<FootFrame> frames, std::span<const float> times) {
  for (const auto [first, end] : find_stances(frames)) {
    if (times[end - 1] - times[first] >= least_stance_time || end - first == frames.size()) continue;
    for (FootFrame& frame : frames.subspan(first, end - first)) frame.planted = {};
  }
}

}  // namespace

std::vector<FrameRun> find_stances(std::span<const FootFrame> frames) {
  std::vector<FrameRun> stances;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    if (!frames[frame].is_planted()) continue;
    if (stances.empty() || stances.back().end != frame) stances.push_back({frame});
    stances.back().end = frame + 1;
  }
  return stances;
}

void Footfalls::add(const Figure& figure, const FigurePose& pose) {
  for (int side = 0; side < 2; ++side) {
    const int foot = figure.body().sides[side].leg.end, toes = figure.body().sides[side].toes;
    feet[side].push_back({figure.sole(side, pose.positions[foot], pose.turns[foot], pose.turns[toes < 0 ? foot : toes]),
                          pose.positions[foot].y});
  }
}

void Footfalls::analyse(const Figure& figure, std::span<const float> times) {
  const float leg = figure.leg_length();
  for (std::vector<FootFrame>& frames : feet) mark_still_points(frames, times, most_planted_speed * leg);
  floor = figure.knows_floor() ? figure.floor() : estimate_floor(*this);
  for (std::vector<FootFrame>& frames : feet) {
    for (FootFrame& frame : frames) {
      frame.height = lowest(frame.sole) - floor;
      for (int point = 0; point < 2; ++point) {
        const bool down = frame.sole[point].y - lowest(frame.sole) < most_heel_lift * leg;
        frame.planted[point] = frame.planted[point] && down && abs(frame.height) < most_planted_height * leg;
      }
    }
    forget_brief_stances(frames, times);
  }
}

}  // namespace sinew::retarget
