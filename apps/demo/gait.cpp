#include "demo/gait.hpp"

#include <algorithm>
#include <cctype>

#include "viewer/exhibit.hpp"

namespace sinew {
namespace {

int choose_clip(const Prefab& model, const std::optional<std::string>& name) {
  if (model.clips.empty())
    throw std::runtime_error(model.name + ": the file has no clips. Give some with --anim FILE.");
  if (name) return or_throw(model.clip_set->find(*name));
  for (std::size_t index = 0; index < model.clips.size(); ++index) {
    std::string lower = model.clips[index]->name();
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (lower.find("walk") != std::string::npos) return static_cast<int>(index);
  }
  return 0;
}

float median(std::vector<float> values) {
  std::nth_element(values.begin(), values.begin() + values.size() / 2, values.end());
  return values[values.size() / 2];
}

/// In a clip that walks on the spot, whatever is lowest is on the ground, and slides backwards at the walking speed.
Vec3 ground_velocity(Exhibit& exhibit, int clip) {
  constexpr int intervals = 32;
  const float interval = exhibit.model().clips[clip]->duration() / intervals;
  exhibit.hold(clip, 0);
  std::vector<Vec3> before = exhibit.vertices();
  if (interval == 0 || before.empty()) return {};

  std::vector<float> xs, zs;
  for (int sample = 1; sample <= intervals; ++sample) {
    exhibit.hold(clip, interval * sample);
    std::vector<Vec3> after = exhibit.vertices();
    const auto height = [&](std::size_t vertex) { return max(before[vertex].y, after[vertex].y); };
    std::size_t lowest = 0;
    for (std::size_t vertex = 1; vertex < after.size(); ++vertex)
      lowest = height(vertex) < height(lowest) ? vertex : lowest;
    xs.push_back((before[lowest].x - after[lowest].x) / interval);
    zs.push_back((before[lowest].z - after[lowest].z) / interval);
    before = std::move(after);
  }
  return {median(xs), 0, median(zs)};
}

}  // namespace

Gait measure_gait(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip) {
  Gait gait{.clip = choose_clip(*model, clip)};
  Exhibit exhibit(model);
  const Aabb bounds = exhibit.bounds_through(gait.clip);
  const Vec3 size = bounds.upper - bounds.lower;
  const float stature = max(size.y, 0.7F * max(size.x, size.z));  // An animal is longer than it is tall.
  const bool is_life_size = abs(stature - person_height) < 0.1F;
  const float scale = stature > 0 && !is_life_size ? person_height / stature : 1;

  const Vec3 velocity = ground_velocity(exhibit, gait.clip) * scale;
  if (const float speed = length(velocity); speed > 0.2F) {
    // Short legs hurry, within reason, so that the show goes on.
    gait.playback = clamp(1 / speed, 1, 1.75F);
    gait.speed = min(speed * gait.playback, 8);
    const float quarter_turns = floor(atan2(velocity.x, velocity.z) / (pi / 2) + 0.5F);
    gait.fit.rotation = to_quat(AxisAngle{y_axis, -quarter_turns * pi / 2});
  }
  gait.fit.scale = {scale, scale, scale};
  const Vec3 feet{center_of(bounds).x, bounds.lower.y, center_of(bounds).z};
  gait.fit.translation = -transform_direction(gait.fit, feet);
  gait.extent = abs(transform_direction(gait.fit, size));
  return gait;
}

}  // namespace sinew
