// ozz as its samples use it: a sampling context for each layer, poses in scratch memory that characters share, and
// skin matrices in its own 4x4 form.
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "anim/animator.hpp"
#include "anim/ozz_assets.hpp"

namespace sinew::bench {
namespace {

using ozz::animation::BlendingJob;
using ozz::animation::LocalToModelJob;
using ozz::animation::SamplingJob;
using ozz::math::Float4x4;
using OzzPose = std::vector<ozz::math::SoaTransform>;

struct OzzLayer {
  const ozz::animation::Animation* clip = nullptr;
  float time = 0;
  float weight = 1;
  SamplingJob::Context context;
};

struct OzzCharacter {
  std::vector<OzzLayer> layers;
  std::vector<Float4x4> matrices;
};

// One for each thread.
struct Scratch {
  std::vector<OzzPose> samples;
  std::vector<BlendingJob::Layer> blend_layers;
  OzzPose blended;
  std::vector<Float4x4> model;
};

template <class Job>
void run(const Job& job) {
  if (!job.Run()) throw std::logic_error("ozz refused a job");
}

class OzzAnimator final : public Animator {
 public:
  OzzAnimator(const Model& model, JobSystem& jobs) : assets_(build_ozz_assets(model)), jobs_(jobs) {
    for (const int joint : model.binding->joints()) slot_joints_.push_back(assets_.joint_indices[joint]);
    for (const Mat3x4& m : model.binding->inverse_binds())
      inverse_binds_.push_back(std::bit_cast<Float4x4>(to_mat4(m)));
  }

  std::size_t clip_bytes(int clip) const override { return assets_.clips[clip]->size(); }

  void set_cast(const Cast& cast) override {
    looping_ = cast.looping;
    characters_.clear();
    std::size_t most_layers = 0;
    for (const std::vector<Layer>& layers : cast.characters) {
      add_character(layers);
      most_layers = std::max(most_layers, layers.size());
    }
    const OzzPose pose(assets_.skeleton->num_soa_joints());
    scratch_.assign(jobs_.thread_count(), {.samples = std::vector(most_layers, pose),
                                           .blend_layers = std::vector<BlendingJob::Layer>(most_layers),
                                           .blended = pose,
                                           .model = std::vector<Float4x4>(assets_.skeleton->num_joints())});
  }

  void seek(std::span<const float> times) override {
    for (std::size_t index = 0; index < times.size(); ++index) characters_[index].layers[0].time = times[index];
  }

  void update(float dt) override {
    for_each_in_parallel(jobs_, characters_, [&](OzzCharacter& character, int thread) {
      Scratch& scratch = scratch_[thread];
      const std::size_t count = character.layers.size();
      for (std::size_t layer = 0; layer < count; ++layer) play(character.layers[layer], dt, scratch.samples[layer]);
      write_matrices(count == 1 ? scratch.samples[0] : blend(character, scratch), scratch, character);
    });
  }

  std::vector<Mat3x4> matrices(int character) const override {
    std::vector<Mat3x4> copies;
    for (const Float4x4& m : characters_[character].matrices) copies.push_back(to_mat3x4(std::bit_cast<Mat4>(m)));
    return copies;
  }

 private:
  void add_character(const std::vector<Layer>& layers) {
    characters_.push_back({std::vector<OzzLayer>(layers.size()), std::vector<Float4x4>(slot_joints_.size())});
    for (std::size_t index = 0; index < layers.size(); ++index) {
      OzzLayer& layer = characters_.back().layers[index];
      layer.clip = assets_.clips[layers[index].clip].get();
      layer.time = layers[index].time;
      layer.weight = layers[index].weight;
      layer.context.Resize(assets_.skeleton->num_joints());
    }
  }

  void play(OzzLayer& layer, float dt, OzzPose& pose) const {
    const float duration = layer.clip->duration();
    layer.time += dt;
    if (looping_ && layer.time >= duration) layer.time = std::fmod(layer.time, duration);
    run(SamplingJob{.ratio = layer.time * (1 / duration),
                    .animation = layer.clip,
                    .context = &layer.context,
                    .output = ozz::make_span(pose)});
  }

  const OzzPose& blend(const OzzCharacter& character, Scratch& scratch) const {
    const std::size_t count = character.layers.size();
    for (std::size_t layer = 0; layer < count; ++layer) {
      scratch.blend_layers[layer] = {character.layers[layer].weight, ozz::make_span(scratch.samples[layer])};
    }
    run(BlendingJob{.layers = {scratch.blend_layers.data(), count},
                    .rest_pose = assets_.skeleton->joint_rest_poses(),
                    .output = ozz::make_span(scratch.blended)});
    return scratch.blended;
  }

  void write_matrices(const OzzPose& pose, Scratch& scratch, OzzCharacter& character) const {
    run(LocalToModelJob{
        .skeleton = assets_.skeleton.get(), .input = ozz::make_span(pose), .output = ozz::make_span(scratch.model)});
    // Spans, so that a store through ozz's vector type, which may alias anything, does not reload each pointer.
    const std::span<const Float4x4> model = scratch.model, inverse_binds = inverse_binds_;
    const std::span<const int> joints = slot_joints_;
    const std::span<Float4x4> out = character.matrices;
    for (std::size_t slot = 0; slot < out.size(); ++slot) out[slot] = model[joints[slot]] * inverse_binds[slot];
  }

  OzzAssets assets_;
  JobSystem& jobs_;
  std::vector<int> slot_joints_;
  std::vector<Float4x4> inverse_binds_;
  std::vector<OzzCharacter> characters_;
  std::vector<Scratch> scratch_;
  bool looping_ = true;
};

}  // namespace

std::unique_ptr<Animator> make_ozz_animator(const Model& model, JobSystem& jobs) {
  return std::make_unique<OzzAnimator>(model, jobs);
}

}  // namespace sinew::bench
