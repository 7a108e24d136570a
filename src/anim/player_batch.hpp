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

  /// `moved` has the groups in which the pose may differ from the rest pose, before and after.
  void add(const ControllerTask& task, float dt, GroupSet& moved) {
    auto& player = static_cast<ClipPlayer&>(*task.controller);
    player.changed_ = false;
    if (player.extras_ != nullptr && player.extras_->is_at_work()) {
      moved = all_groups;
      return player.update_with_extras(task, dt);
    }
    if (player.playing_ == nullptr) return;
    const BoundClip& clip = *player.playing_;
    const ClipData& data = BoundClipAccess::data(clip);
    const ClipSweep sweep = PlayheadAccess::advance(player.playhead_, dt, data.duration);
    if (data.has_events && player.output() != nullptr) {
      player.output()->add_events(clip.clip(), sweep, task.blend.weight, &player);
    }
    if (task.blend.weight <= 0) return;

    const bool shares_rest_pose = data.skeleton->content_hash() == clip.skeleton()->content_hash();
    if (jobs_.is_full()) flush();
    jobs_.add({&data, BoundClipAccess::map(clip), static_cast<float>(sweep.to), task.pose, task.blend,
               shares_rest_pose ? moved : all_groups});
    moved |= shares_rest_pose ? data.moved : all_groups;
  }

  /// The poses are written only now.
  void flush() {
    if (!jobs_.is_empty()) kernel::sample(jobs_.items());
    jobs_.clear();
  }

 private:
  ShortList<SampleJob, SampleJob::most_at_once> jobs_;
};

}  // namespace sinew
