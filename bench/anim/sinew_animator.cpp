#include <optional>

#include "anim/animator.hpp"
#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::bench {
namespace {

std::shared_ptr<const ClipSet> compress_clips(const Model& model) {
  std::vector<std::optional<Result<std::shared_ptr<const Clip>>>> results(model.clips.size());
  ThreadPool().run(static_cast<int>(results.size()),
                   [&](int clip) { results[clip] = Clip::create(model.clips[clip]); });
  std::vector<std::shared_ptr<const Clip>> clips;
  clips.reserve(results.size());
  for (const auto& result : results) clips.push_back(value_or_throw(*result));
  return value_or_throw(ClipSet::create(model.skeleton, clips));
}

class SinewAnimator final : public Animator {
 public:
  SinewAnimator(const Model& model, JobSystem& jobs, UpdateCalls calls, Allocator* allocator)
      : skin_def_{.skeleton = model.skeleton, .bindings = {model.binding}, .allocator = allocator},
        clips_(compress_clips(model)),
        jobs_(jobs),
        calls_(calls) {}

  std::size_t clip_bytes(int clip) const override { return clips_->clips()[clip].clip()->size_in_bytes(); }

  void set_cast(const Cast& cast) override {
    skins_.clear();
    first_players_.clear();
    for (const std::vector<Layer>& layers : cast.characters) {
      add_character(layers, cast.looping ? PlayMode::loop : PlayMode::hold);
    }
    skin_list_.clear();
    for (Skin& skin : skins_) skin_list_.push_back(&skin);
  }

  void seek(std::span<const float> times) override {
    for (std::size_t index = 0; index < times.size(); ++index) {
      value_or_throw(first_players_[index]->seek(times[index]));
    }
  }

  void update(float dt) override {
    if (calls_ == UpdateCalls::one_for_all) {
      value_or_throw(update_skins(skin_list_, dt, &jobs_));
    } else {
      for_each_in_parallel(jobs_, skins_, [dt](Skin& skin, int) { value_or_throw(skin.update(dt)); });
    }
  }

  std::vector<Mat3x4> matrices(int character) const override {
    const std::span<const Mat3x4> written = skins_[character].matrices();
    return {written.begin(), written.end()};
  }

 private:
  // Each layer is written over the mix of those below, so it gets its share of the weight so far.
  void add_character(const std::vector<Layer>& layers, PlayMode mode) {
    Skin& skin = skins_.emplace_back(value_or_throw(Skin::create(skin_def_)));
    float weight_so_far = 0;
    for (const Layer& layer : layers) {
      const auto player = std::make_shared<ClipPlayer>(clips_, skin_def_.allocator);
      value_or_throw(player->play(layer.clip, {.time = layer.time, .mode = mode}));
      weight_so_far += layer.weight;
      value_or_throw(skin.attach(player, {.weight = layer.weight / weight_so_far}));
      if (&layer == &layers.front()) first_players_.push_back(player.get());
    }
  }

  SkinDef skin_def_;
  std::shared_ptr<const ClipSet> clips_;
  JobSystem& jobs_;
  UpdateCalls calls_;
  std::vector<Skin> skins_;
  std::vector<Skin*> skin_list_;
  std::vector<ClipPlayer*> first_players_;
};

}  // namespace

std::unique_ptr<Animator> make_sinew_animator(const Model& model, JobSystem& jobs, UpdateCalls calls,
                                              Allocator* allocator) {
  return std::make_unique<SinewAnimator>(model, jobs, calls, allocator);
}

}  // namespace sinew::bench
