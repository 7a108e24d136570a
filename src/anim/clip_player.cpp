#include "sinew/anim/clip_player.hpp"

#include "anim/checks.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/short_list.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

static_assert(sizeof(ClipPlayer) <= 64, "A player fits in a cache line");

// As save() writes it.
struct PlayerState {
  std::uint64_t clip_hash = 0;
  double time = 0;
  float speed = 1;
  PlayMode mode = PlayMode::loop;
  std::uint8_t is_playing = 0;
  std::uint16_t unused = 0;
};

Result<void> check_same_skeleton(const Skeleton& bound_to, const Skeleton& skeleton) {
  if (bound_to.content_hash() == skeleton.content_hash()) return {};
  return make_error(ErrorCode::mismatch, "the clips are bound to the skeleton of \"", bound_to.name(),
                    "\", not to that of \"", skeleton.name(), "\". Make a ClipSet for this skeleton.");
}

Result<void> check_playback(double time, float speed, PlayMode mode) {
  SINEW_TRY(check_finite(static_cast<float>(time), "the time"));
  SINEW_TRY(check_finite(speed, "the speed"));
  if (mode == PlayMode::loop || mode == PlayMode::hold) return {};
  return make_error(ErrorCode::invalid_argument, "there is no play mode ", static_cast<int>(mode));
}

SampleJob sample_job(const BoundClip& clip, float time, const ControllerTask& task) {
  const ClipData& data = BoundClipAccess::data(clip);
  const bool replaces = task.blend.weight >= 1 && task.blend.joint_mask.empty();
  const bool skips_rest_groups = task.is_at_rest && replaces && data.skeleton == clip.skeleton();
  return {&data, BoundClipAccess::map(clip), time, task.pose, task.blend, skips_rest_groups};
}

}  // namespace

ClipPlayer::ClipPlayer(std::shared_ptr<const ClipSet> clips) : clips_(std::move(clips)) {}

Result<void> ClipPlayer::set_clips(std::shared_ptr<const ClipSet> clips) {
  if (!clips) return make_error(ErrorCode::invalid_argument, "the clip set is null");
  if (driven_skeleton() != nullptr) SINEW_TRY(check_same_skeleton(*clips->skeleton(), *driven_skeleton()));

  if (playing_ != nullptr) {
    const Result<int> namesake = clips->find(playing()->name());
    if (namesake) {
      playing_ = &clips->clips()[*namesake];
      move_to(time_);
    } else {
      stop();
    }
  }
  clips_ = std::move(clips);
  changed_ = true;
  return {};
}

Result<void> ClipPlayer::play(std::string_view clip_name, const PlayDef& def) {
  if (!clips_)
    return make_error(ErrorCode::not_found, "there is no clip named \"", clip_name, "\"; there are no clips");
  SINEW_ASSIGN(const int index, clips_->find(clip_name));
  return play(index, def);
}

Result<void> ClipPlayer::play(int clip_index, const PlayDef& def) {
  const int count = clips_ ? static_cast<int>(clips_->clips().size()) : 0;
  if (clip_index < 0 || clip_index >= count) {
    return make_error(ErrorCode::not_found, "there is no clip ", clip_index, "; there are ", count, " clips");
  }
  SINEW_TRY(check_playback(static_cast<double>(def.time), def.speed, def.mode));
  playing_ = &clips_->clips()[clip_index];
  speed_ = def.speed;
  mode_ = def.mode;
  return seek(def.time);
}

void ClipPlayer::stop() {
  playing_ = nullptr;
  time_ = 0;
  changed_ = true;
}

Result<void> ClipPlayer::seek(float time) {
  if (!is_finite(time)) return check_finite(time, "the time");
  if (playing_ == nullptr) return make_error(ErrorCode::invalid_argument, "cannot seek: no clip is playing");
  const StandardFloatMode mode;
  move_to(static_cast<double>(time));
  changed_ = true;
  return {};
}

const Clip* ClipPlayer::playing() const { return playing_ != nullptr ? playing_->clip().get() : nullptr; }

float ClipPlayer::time() const {
  const StandardFloatMode mode;
  const volatile auto rounded = static_cast<float>(time_);  // Or the compiler may round after the mode is put back.
  return rounded;
}

void ClipPlayer::move_to(double time) {
  const auto duration = static_cast<double>(BoundClipAccess::data(*playing_).duration);
  if (time >= 0 && time <= duration) {
    time_ = time;
  } else if (mode_ == PlayMode::hold || duration == 0) {
    time_ = time < 0 ? 0 : duration;
  } else {
    time_ = ::fmod(time, duration) + (time < 0 ? duration : 0);  // fmod is exact.
  }
}

// A skin has made these checks and comes through update_batch(); this is for controllers that hold a player.
void ClipPlayer::update(float dt, Pose& pose, const Blend& blend) {
  if (!clips_ || !is_finite(dt) || !check_pose_fits(pose, *clips_->skeleton())) return;
  if (!check_blend(blend, pose.joint_count())) return;
  const StandardFloatMode mode;
  const ControllerTask task{this, &pose, blend};
  update_batch({&task, 1}, dt);
}

void ClipPlayer::update_batch(std::span<const ControllerTask> tasks, float dt) {
  ShortList<SampleJob, SampleJob::most_at_once> jobs;
  for (const ControllerTask& task : tasks) {
    auto& player = static_cast<ClipPlayer&>(*task.controller);
    player.changed_ = false;
    if (player.playing_ == nullptr) continue;
    player.move_to(player.time_ + static_cast<double>(dt) * static_cast<double>(player.speed_));
    if (task.blend.weight <= 0) continue;
    if (jobs.is_full()) {
      kernel::sample(jobs.items());
      jobs.clear();
    }
    jobs.add(sample_job(*player.playing_, static_cast<float>(player.time_), task));
  }
  kernel::sample(jobs.items());
}

Controller::BatchUpdate ClipPlayer::batch_update() const { return &update_batch; }

Result<void> ClipPlayer::check_fit(const Skeleton& skeleton) const {
  return clips_ ? check_same_skeleton(*clips_->skeleton(), skeleton) : Result<void>();
}

bool ClipPlayer::is_idle() const {
  if (changed_) return false;
  if (playing_ == nullptr || speed_ == 0) return true;
  const auto duration = static_cast<double>(BoundClipAccess::data(*playing_).duration);
  return duration == 0 || (mode_ == PlayMode::hold && time_ == (speed_ > 0 ? duration : 0));
}

void ClipPlayer::save(ByteWriter& writer) const {
  writer.write(playing_ == nullptr ? PlayerState{} : PlayerState{playing()->content_hash(), time_, speed_, mode_, 1});
}

Result<void> ClipPlayer::restore(ByteReader& reader) {
  const auto state = reader.read<PlayerState>();
  if (!reader.ok() || !check_playback(state.time, state.speed, state.mode)) {
    return make_error(ErrorCode::malformed, "the saved state of a clip player is damaged or cut short");
  }
  if (state.is_playing == 0) {
    stop();
    return {};
  }
  for (const BoundClip& clip : clips_ ? clips_->clips() : std::span<const BoundClip>()) {
    if (clip.clip()->content_hash() != state.clip_hash) continue;
    const StandardFloatMode mode;
    playing_ = &clip;
    speed_ = state.speed;
    mode_ = state.mode;
    move_to(state.time);
    changed_ = true;
    return {};
  }
  return make_error(ErrorCode::mismatch, "the saved state plays a clip that is not among this player's clips");
}

}  // namespace sinew
