#include "anim/workload.hpp"

#include "timing.hpp"

namespace sinew::bench {
namespace {

constexpr float frame_seconds = 1.0F / 60;
constexpr float shortest_clip_seconds = 0.25F;

float random_time(const ClipDef& clip, Random& random) {
  return static_cast<float>(random() >> 8) * 0x1p-24F * clip.duration;
}

}  // namespace

Cast draw_cast(const Model& model, int characters, const std::vector<float>& weights, Random& random) {
  std::vector<int> playable;
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    if (model.clips[clip].duration >= shortest_clip_seconds) playable.push_back(static_cast<int>(clip));
  }
  if (playable.empty()) {
    throw std::runtime_error(model.skeleton->name() + ": there is no clip of 0.25 s or longer to play");
  }

  Cast cast;
  cast.characters.resize(characters);
  for (std::vector<Layer>& layers : cast.characters) {
    for (const float weight : weights) {
      const int clip = playable[random() % playable.size()];
      layers.push_back({clip, random_time(model.clips[clip], random), weight});
    }
  }
  return cast;
}

double median_frame_ns(const Model& model, const Cast& cast, Animator& animator, int frame_count, Random* seeks) {
  std::vector<float> times;
  std::vector<double> frames(frame_count);
  for (double& frame : frames) {
    times.clear();
    if (seeks != nullptr) {
      for (const auto& layers : cast.characters) times.push_back(random_time(model.clips[layers[0].clip], *seeks));
    }
    frame = nanoseconds_for([&] {
      animator.seek(times);
      animator.update(seeks != nullptr ? 0 : frame_seconds);
    });
  }
  return median_of(frames);
}

}  // namespace sinew::bench
