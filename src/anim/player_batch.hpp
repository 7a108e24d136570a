#pragma once

#include "anim/player_extras.hpp"
#include "anim/playhead_access.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/short_list.hpp"
#include "sinew/anim/clip_player.hpp"

namespace sinew {

/// Updates clip players, each with a pose of its own, and samples their clips together. Callers hold a
/// StandardFloatMode.
class PlayerBatch {
 public:
  /// Whether a controller with this batch_update() is a ClipPlayer.
  static bool takes(Controller::BatchUpdate update) { return update == &ClipPlayer::update_batch; }

  /// ClipPlayer::is_idle(), with no call for one that is playing.
  static bool is_idle(const Controller& controller) {
    const auto& player = static_cast<const ClipPlayer&>(controller);
    const bool is_playing =
        player.playing_ != nullptr &&
        !PlayheadAccess::is_still(player.playhead_, BoundClipAccess::data(*player.playing_).duration);
    return !is_playing && player.is_idle();
  }

  /// The groups that it will write whole if it is added at full weight, with no mask, over the rest pose.
  static GroupSet groups_replaced_by(const Controller& controller) {
    const auto& player = static_cast<const ClipPlayer&>(controller);
    if (player.playing_ == nullptr || has_extras_at_work(player)) return 0;
    const ClipData& data = BoundClipAccess::data(*player.playing_);
    return data.has_plain_groups && shares_rest_pose(*player.playing_) ? data.moved : 0;
  }

  /// `moved` has the groups in which the pose may differ from the rest pose, before and after.
  void add(const ControllerTask& task, float dt, GroupSet& moved) {
    auto& player = static_cast<ClipPlayer&>(*task.controller);
    player.changed_ = false;
    if (has_extras_at_work(player)) {
      moved = all_groups;
      return player.update_with_extras(task, dt);
    }
    if (player.playing_ == nullptr) return;
    const BoundClip& clip = *player.playing_;
    const ClipData& data = BoundClipAccess::data(clip);
    const ClipSweep sweep = PlayheadAccess::advance(player.playhead_, dt, data.duration);
    if (data.has_events && player.output() != nullptr) {
      player.output()->add_events(clip.clip(), ClipSweep(sweep), task.blend.weight, &player);
    }
    if (task.blend.weight <= 0) return;

    if (!shares_rest_pose(clip)) moved = all_groups;
    if (jobs_.is_full()) flush();
    jobs_.add({&data, BoundClipAccess::map(clip), static_cast<float>(sweep.to), task.pose, task.blend, moved});
    moved |= data.moved;
  }

  /// The poses are written only now.
  void flush(FetchList* upcoming = nullptr) {
    if (!jobs_.is_empty()) kernel::sample(jobs_.items(), upcoming);
    jobs_.clear();
  }

 private:
  static bool has_extras_at_work(const ClipPlayer& player) {
    return player.extras_ != nullptr && player.extras_->is_at_work();
  }
  static bool shares_rest_pose(const BoundClip& clip) {
    const Skeleton &own = *BoundClipAccess::data(clip).skeleton, &driven = *clip.skeleton();
    return &own == &driven || own.content_hash() == driven.content_hash();
  }

  ShortList<SampleJob, SampleJob::most_at_once> jobs_;
};

}  // namespace sinew
