#include "sinew/anim/retarget.hpp"

#include <algorithm>
#include <map>

#include "anim/clip_format.hpp"
#include "anim/retarget/foot_lock.hpp"
#include "anim/retarget/plan.hpp"
#include "anim/retarget/recorder.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {
namespace retarget {
namespace {

constexpr float least_sample_rate = 1, most_sample_rate = 1000;
constexpr float least_locking_rate = 48;
constexpr float jump_time = 1e-4F;
constexpr std::size_t most_samples = std::size_t{1} << 25;  // Frames times joints and morphs.

// The source's own frames keep its corners, and compress as well as it did. A jump gets a frame just before it too.
std::vector<float> key_times(const Clip& clip) {
  const std::span<const float> frames = ClipData::of(clip).times;
  std::vector<float> keys{0, clip.duration()};
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const bool jumps = i > 0 && frames[i] == frames[i - 1];
    keys.push_back(clamp(jumps ? frames[i] - max(jump_time, frames[i] * 1e-6F) : frames[i], 0, clip.duration()));
  }
  std::stable_sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::vector<float> frame_times(const Clip& clip, const RetargetDef& def) {
  const float rate = def.lock_feet ? max(def.sample_rate, least_locking_rate) : def.sample_rate;
  std::vector<float> times;
  for (const float key : key_times(clip)) {
    const float last = times.empty() ? key : times.back();
    const float steps = floor((key - last) * rate + 0.99F);
    for (int step = 1; step < static_cast<int>(steps); ++step)
      times.push_back(lerp(last, key, static_cast<float>(step) / steps));
    times.push_back(key);
  }
  return times;
}

Result<void> check_meshes(std::span<const SkinnedMesh> meshes, const Skeleton& target) {
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const auto& [mesh, binding] = meshes[i];
    if (!mesh || !binding) return make_error(ErrorCode::invalid_argument, "mesh ", i, " or its binding is null");
    if (binding->skeleton()->content_hash() != target.content_hash() || mesh->slot_count() > binding->slot_count()) {
      return make_error(ErrorCode::mismatch, "mesh ", i, " is not bound to the target skeleton");
    }
  }
  return {};
}

// The work on one clip.
class Transfer {
 public:
  Transfer(const RetargetPlan& plan, BoundClip clip)
      : plan_(plan),
        clip_(std::move(clip)),
        times_(frame_times(*clip_.clip(), plan.def)),
        source_(plan.source->rest_pose()) {}

  Result<std::vector<ChannelDef>> run() && {
    const std::size_t width = plan_.target->joint_count() + plan_.target->morph_count();
    if (times_.size() * width > most_samples) {
      return make_error(ErrorCode::limit_exceeded, times_.size(), " frames of ", width,
                        " joints and morphs are over the limit of ", most_samples, " samples; lower the sample rate");
    }
    if (plan_.body) SINEW_TRY(move_body(*plan_.body));
    return record();
  }

 private:
  Result<void> move_body(const BodyMatch& match) {
    Footfalls footfalls;
    for (const float time : times_) {
      SINEW_TRY(sample(clip_, time, source_));
      const FigurePose measured = match.source.measure(source_);
      footfalls.add(match.source, measured);
      bodies_.push_back(match.follow(measured));
    }
    footfalls.analyse(match.source, times_);
    for (BodyPose& body : bodies_) body.seat.y -= footfalls.floor * match.scale;
    if (plan_.def.lock_feet) lock_feet(match, plan_.treads, footfalls, times_, bodies_);
    return {};
  }

  Result<std::vector<ChannelDef>> record() {
    const Skeleton& target = *plan_.target;
    std::vector<bool> driven(target.joint_count());
    for (std::size_t joint = 0; joint < driven.size(); ++joint) driven[joint] = plan_.sources[joint] >= 0;
    std::vector<std::pair<int, int>> morphs;
    for (int morph = 0; morph < target.morph_count(); ++morph) {
      if (const auto from = plan_.source->find_morph(target.morph_names()[morph])) morphs.emplace_back(*from, morph);
    }

    Recorder recorder(target, driven);
    Pose pose = target.bind_pose();
    for (std::size_t frame = 0; frame < times_.size(); ++frame) {
      SINEW_TRY(sample(clip_, times_[frame], source_));
      for (const JointCopy& copy : plan_.copies) pose.set_joint(copy.target, apply(copy, source_.joint(copy.source)));
      for (const auto& [from, to] : morphs) pose.morph_weights()[to] = source_.morph_weights()[from];
      if (plan_.body) plan_.body->write(bodies_[frame], pose);
      recorder.add(pose);
    }
    return std::move(recorder).finish(times_);
  }

  const RetargetPlan& plan_;
  BoundClip clip_;
  std::vector<float> times_;
  Pose source_;
  std::vector<BodyPose> bodies_;
};

}  // namespace
}  // namespace retarget

Result<Retargeter> Retargeter::create(std::shared_ptr<const Skeleton> source, std::shared_ptr<const Skeleton> target,
                                      const RetargetDef& def) {
  const StandardFloatMode mode;
  if (!source || !target) {
    return make_error(ErrorCode::invalid_argument, "there is no ", source ? "target" : "source", " skeleton");
  }
  if (!(def.sample_rate >= retarget::least_sample_rate && def.sample_rate <= retarget::most_sample_rate)) {
    return make_error(ErrorCode::invalid_argument, "the sample rate is ", def.sample_rate, ", but must be from ",
                      retarget::least_sample_rate, " to ", retarget::most_sample_rate);
  }
  SINEW_TRY(retarget::check_meshes(def.meshes, *target));
  SINEW_ASSIGN(RetargetPlan plan, RetargetPlan::create(std::move(source), std::move(target), def));
  return Retargeter(std::make_shared<const RetargetPlan>(std::move(plan)));
}

Result<ClipDef> Retargeter::curves(const std::shared_ptr<const Clip>& clip) const {
  const StandardFloatMode mode;
  SINEW_ASSIGN(BoundClip bound, BoundClip::create(clip, plan_->source));
  Result<std::vector<ChannelDef>> channels = retarget::Transfer(*plan_, std::move(bound)).run();
  if (!channels) return with_context(concatenate("clip \"", clip->name(), "\""), channels.error());
  return ClipDef{.name = clip->name(),
                 .skeleton = plan_->target,
                 .channels = *std::move(channels),
                 .duration = clip->duration(),
                 .compression = plan_->def.compression,
                 .events = {clip->events().begin(), clip->events().end()}};
}

Result<std::shared_ptr<const Clip>> Retargeter::retarget(const std::shared_ptr<const Clip>& clip) const {
  SINEW_ASSIGN(const ClipDef def, curves(clip));
  return Clip::create(def);
}

std::vector<JointPair> Retargeter::pairs() const {
  std::vector<JointPair> pairs;
  for (std::size_t joint = 0; joint < plan_->sources.size(); ++joint) {
    const int from = plan_->sources[joint];
    if (from >= 0) pairs.push_back({plan_->target->joint_names()[joint], plan_->source->joint_names()[from]});
  }
  return pairs;
}

float Retargeter::scale() const { return plan_->scale; }

Result<std::vector<std::shared_ptr<const Clip>>> retarget_clips(std::span<const std::shared_ptr<const Clip>> clips,
                                                                const std::shared_ptr<const Skeleton>& target,
                                                                const RetargetDef& def, JobSystem* jobs) {
  std::map<std::uint64_t, Retargeter> retargeters;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (!clips[i]) return make_error(ErrorCode::invalid_argument, "clip ", i, " is null");
    const std::shared_ptr<const Skeleton>& source = clips[i]->skeleton();
    if (retargeters.contains(source->content_hash())) continue;
    SINEW_ASSIGN(Retargeter retargeter, Retargeter::create(source, target, def));
    retargeters.emplace(source->content_hash(), std::move(retargeter));
  }

  std::vector<Result<std::shared_ptr<const Clip>>> results(clips.size(), Error{});
  const auto make = [&](int i) {
    results[i] = retargeters.at(clips[i]->skeleton()->content_hash()).retarget(clips[i]);
  };
  if (jobs != nullptr) jobs->run(static_cast<int>(clips.size()), make);
  std::vector<std::shared_ptr<const Clip>> made;
  for (int i = 0; i < std::ssize(clips); ++i) {
    if (jobs == nullptr) make(i);
    SINEW_ASSIGN(made.emplace_back(), std::move(results[i]));
  }
  return made;
}

}  // namespace sinew
