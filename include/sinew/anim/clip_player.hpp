#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/controller.hpp"

namespace sinew {

/// The controller that plays one clip at a time out of a set. It writes nothing until play() is called.
/// A call that fails leaves it playing what it was.
class ClipPlayer final : public Controller {
 public:
  /// With null, the player has no clips yet.
  explicit ClipPlayer(std::shared_ptr<const ClipSet> clips = nullptr);

  /// May be null.
  const std::shared_ptr<const ClipSet>& clips() const { return clips_; }

  /// Replaces the clips with a set bound to the skin's skeleton. If it has a clip named like the one that is playing,
  /// that one plays on from the same time; otherwise the player stops.
  Result<void> set_clips(std::shared_ptr<const ClipSet> clips);

  Result<void> play(std::string_view clip_name, const PlayDef& def = {});
  Result<void> play(int clip_index, const PlayDef& def = {});
  void stop();
  /// Jumps to `time` seconds, wrapped or clamped as the mode says.
  Result<void> seek(float time);

  /// Null when stopped.
  const Clip* playing() const;
  float time() const;

  void update(float dt, Pose& pose, const Blend& blend) override;
  BatchUpdate batch_update() const override;
  Result<void> check_fit(const Skeleton& skeleton) const override;
  bool is_idle() const override;
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;

 private:
  static void update_batch(std::span<const ControllerTask> tasks, float dt);
  void move_to(double time);

  std::shared_ptr<const ClipSet> clips_;
  const BoundClip* playing_ = nullptr;
  double time_ = 0;  // An hour into a clip, a float could not add a frame's time without drifting.
  float speed_ = 1;
  PlayMode mode_ = PlayMode::loop;
  bool changed_ = true;
};

}  // namespace sinew
