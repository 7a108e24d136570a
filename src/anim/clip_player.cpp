#include "sinew/anim/clip_player.hpp"

#include "anim/checks.hpp"
#include "anim/layer.hpp"
#include "anim/player_batch.hpp"
#include "anim/player_extras.hpp"
#include "anim/playhead_access.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/root_path.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

static_assert(sizeof(ClipPlayer) + sizeof(Layer) <= 128, "All the state of a layer that only plays");

Result<void> check_fade(const FadeDef& fade) {
  if (fade.kind <= FadeKind::inertial) return check_seconds(fade.seconds, "the fade");
  return make_error(ErrorCode::invalid_argument, "there is no kind of fade ", static_cast<int>(fade.kind));
}

void play_in_place(const RootPath& path, const ClipSweep& sweep, float root_weight, const ControllerTask& task,
                   ControllerOutput* output) {
  if (task.blend.weight <= 0) return;
  path.sample_in_place(static_cast<float>(sweep.to), *task.pose, task.blend);
  if (output != nullptr) output->blend_root_motion(path.travel(sweep), root_weight);
}

}  // namespace

ClipPlayer::ClipPlayer(std::shared_ptr<const ClipSet> clips, Allocator* allocator)
    : clips_(std::move(clips)), allocator_(allocator_or_default(allocator)) {}

ClipPlayer::~ClipPlayer() {
  if (extras_ != nullptr) std::pmr::polymorphic_allocator<>(allocator_).delete_object(extras_);
}

PlayerExtras& ClipPlayer::extras() {
  if (extras_ == nullptr) extras_ = std::pmr::polymorphic_allocator<>(allocator_).new_object<PlayerExtras>(allocator_);
  return *extras_;
}

// One note is enough: until an update has reported it, no playhead moves.
void ClipPlayer::break_off() {
  if (playing_ == nullptr || !playhead_.has_moved() || !BoundClipAccess::data(*playing_).has_events) return;
  extras().broken_off = playing_->clip();
  extras().broken_off_at = PlayheadAccess::exact_time(playhead_);
}

void ClipPlayer::switch_to(const BoundClip* clip, const Playhead& playhead, const FadeDef& fade) {
  break_off();
  if (fade.seconds > 0 && clips_) {
    extras().fades.begin({playing_, playhead_}, fade, *clips_->skeleton());
  } else if (extras_ != nullptr) {
    extras_->fades.clear();
  }
  playing_ = clip;
  playhead_ = playhead;
  changed_ = true;
}

Result<void> ClipPlayer::set_clips(std::shared_ptr<const ClipSet> clips) {
  if (!clips) return make_error(ErrorCode::invalid_argument, "the clip set is null");
  if (driven_skeleton() != nullptr) SINEW_TRY(check_bound_to(*clips->skeleton(), *driven_skeleton()));
  if (extras_ != nullptr) SINEW_TRY(check_root_motion(extras_->root_motion, *clips->skeleton()));

  Voice voice{playing_, playhead_};
  voice.rebind(*clips);
  if (!voice.playhead.has_moved()) break_off();
  if (is_fading() && !check_bound_to(*clips->skeleton(), *clips_->skeleton())) extras_->fades.clear();
  if (is_fading()) extras_->fades.rebind(*clips);
  playing_ = voice.clip;
  playhead_ = voice.playhead;
  clips_ = std::move(clips);
  changed_ = true;
  return {};
}

Result<void> ClipPlayer::play(std::string_view clip_name, const PlayDef& def, const FadeDef& fade) {
  if (!clips_)
    return make_error(ErrorCode::not_found, "there is no clip named \"", clip_name, "\"; there are no clips");
  SINEW_ASSIGN(const int index, clips_->find(clip_name));
  return play(index, def, fade);
}

Result<void> ClipPlayer::play(int clip_index, const PlayDef& def, const FadeDef& fade) {
  const int count = clips_ ? static_cast<int>(clips_->clips().size()) : 0;
  if (clip_index < 0 || clip_index >= count) {
    return make_error(ErrorCode::not_found, "there is no clip ", clip_index, "; there are ", count, " clips");
  }
  const BoundClip& clip = clips_->clips()[clip_index];
  SINEW_ASSIGN(const Playhead playhead, Playhead::create(def, clip.clip()->duration()));
  SINEW_TRY(check_fade(fade));
  switch_to(&clip, playhead, fade);
  return {};
}

void ClipPlayer::stop() { switch_to(nullptr, {}, {}); }

Result<void> ClipPlayer::stop(const FadeDef& fade) {
  SINEW_TRY(check_fade(fade));
  switch_to(nullptr, {}, fade);
  return {};
}

Result<void> ClipPlayer::seek(float time) {
  if (!is_finite(time)) return check_finite(time, "the time");
  if (playing_ == nullptr) return make_error(ErrorCode::invalid_argument, "cannot seek: no clip is playing");
  break_off();
  changed_ = true;
  return playhead_.seek(time, BoundClipAccess::data(*playing_).duration);
}

Result<void> ClipPlayer::set_speed(float speed) {
  if (playing_ == nullptr) return make_error(ErrorCode::invalid_argument, "cannot set the speed: no clip is playing");
  return playhead_.set_speed(speed);
}

Result<void> ClipPlayer::set_root_motion(const RootMotionDef& def) {
  const Skeleton* skeleton = clips_ ? clips_->skeleton().get() : driven_skeleton();
  if (skeleton == nullptr) {
    return make_error(ErrorCode::invalid_argument, "cannot set root motion: the player has neither clips nor a skin");
  }
  SINEW_TRY(check_root_motion(def, *skeleton));
  extras().root_motion = def;
  changed_ = true;
  return {};
}

const Clip* ClipPlayer::playing() const { return playing_ != nullptr ? playing_->clip().get() : nullptr; }

bool ClipPlayer::is_fading() const { return extras_ != nullptr && extras_->fades.is_active(); }

// A skin has made these checks and comes through update_batch(); this is for controllers that hold a player.
void ClipPlayer::update(float dt, Pose& pose, const Blend& blend) {
  if (!clips_ || !check_seconds(dt, "the time step") || !check_pose_fits(pose, *clips_->skeleton())) return;
  if (!check_blend(blend, pose)) return;
  const StandardFloatMode mode;
  const ControllerTask task{this, &pose, blend};
  update_batch({&task, 1}, dt);
}

void ClipPlayer::update_batch(std::span<const ControllerTask> tasks, float dt) {
  PlayerBatch batch;
  for (const ControllerTask& task : tasks) {
    GroupSet moved = task.is_at_rest ? 0 : all_groups;
    batch.add(task, dt, moved);
  }
  batch.flush();
}

void ClipPlayer::update_with_extras(const ControllerTask& task, float dt) {
  if (extras_->broken_off && dt > 0) {
    if (output() != nullptr) output()->end_ranges(extras_->broken_off, extras_->broken_off_at, task.blend.weight, this);
    extras_->broken_off = nullptr;
  }
  const RootMotionDef& root = extras_->root_motion;
  const bool was_fading = is_fading();
  const float share = was_fading ? extras_->fades.update(dt, {playing_, playhead_}, root, task, output()) : 1;
  if (was_fading) changed_ = true;  // The stack has written the pose, which an update without it may round differently.
  if (playing_ == nullptr) return;

  const ClipSweep sweep = PlayheadAccess::advance(playhead_, dt, playing()->duration());
  if (output() != nullptr) output()->add_events(playing_->clip(), sweep, task.blend.weight * share, this);
  if (was_fading) return;
  if (root.joint >= 0) {
    play_in_place(RootPath(*playing_, root), sweep, task.blend.joint_weight(root.joint), task, output());
  } else if (task.blend.weight > 0) {
    kernel::sample({&BoundClipAccess::data(*playing_), BoundClipAccess::map(*playing_), static_cast<float>(sweep.to),
                    task.pose, task.blend});
  }
}

Controller::BatchUpdate ClipPlayer::batch_update() const { return &update_batch; }

Result<void> ClipPlayer::check_fit(const Skeleton& skeleton) const {
  return clips_ ? check_bound_to(*clips_->skeleton(), skeleton) : Result<void>();
}

bool ClipPlayer::is_idle() const {
  if (changed_) return false;
  if (playing_ != nullptr && !PlayheadAccess::is_still(playhead_, BoundClipAccess::data(*playing_).duration)) {
    return false;
  }
  return extras_ == nullptr || (!is_fading() && !extras_->broken_off);
}

bool ClipPlayer::is_finished() const { return playing_ != nullptr && playhead_.is_finished(playing()->duration()); }

void ClipPlayer::leave() {
  if (playing_ == nullptr || !playhead_.has_moved() || output() == nullptr) return;
  const std::size_t events_before = output()->events().size();
  output()->end_ranges(playing_->clip(), PlayheadAccess::exact_time(playhead_), 0, this);
  // Those ranges begin again if it is attached again.
  if (output()->events().size() > events_before) static_cast<void>(playhead_.seek(time(), playing()->duration()));
}

}  // namespace sinew
