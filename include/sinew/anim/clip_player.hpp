#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/controller.hpp"
#include "sinew/anim/playhead.hpp"
#include "sinew/anim/root_motion.hpp"

namespace sinew {

struct PlayerExtras;

enum class FadeKind : std::uint8_t {
  cross_fade,  ///< Both clips play, and the new one's share eases in.
  inertial,    ///< Only the new clip is sampled; the gap to the old one's pose and velocity dies away.
};

/// How a player gets from what it shows to what comes next. A fade can be interrupted by another with no jump.
struct FadeDef {
  float seconds = 0;  ///< Zero cuts.
  FadeKind kind = FadeKind::cross_fade;
};

/// The controller that plays one clip at a time out of a set. It writes nothing until play() is called.
/// A call that fails leaves it playing what it was.
class ClipPlayer final : public Controller {
 public:
  /// With null, the player has no clips yet. Fades and root motion take memory from `allocator` when they are asked
  /// for, never in an update.
  explicit ClipPlayer(std::shared_ptr<const ClipSet> clips = nullptr, Allocator* allocator = nullptr);
  ~ClipPlayer() override;

  /// May be null.
  const std::shared_ptr<const ClipSet>& clips() const { return clips_; }

  /// Replaces the clips with a set bound to the skin's skeleton. If it has a clip named like the one that is playing,
  /// that one plays on from the same time; otherwise the player stops. The same goes for clips that are fading out.
  Result<void> set_clips(std::shared_ptr<const ClipSet> clips);

  /// A clip that fades out fires no more events, but for the ends of its open ranges.
  Result<void> play(std::string_view clip_name, const PlayDef& def = {}, const FadeDef& fade = {});
  Result<void> play(int clip_index, const PlayDef& def = {}, const FadeDef& fade = {});
  void stop();
  /// Fades to the layers below.
  Result<void> stop(const FadeDef& fade);
  /// Jumps to `time` seconds, wrapped or clamped as the mode says, past any events and with no root motion.
  Result<void> seek(float time);
  /// Of the clip that is playing.
  Result<void> set_speed(float speed);
  /// Takes the travel out of every clip from now on, and hands it to the skin.
  Result<void> set_root_motion(const RootMotionDef& def);

  /// Null when stopped.
  const Clip* playing() const;
  float time() const { return playhead_.time(); }
  float speed() const { return playhead_.speed(); }
  bool is_fading() const;

  void update(float dt, Pose& pose, const Blend& blend) override;
  BatchUpdate batch_update() const override;
  Result<void> check_fit(const Skeleton& skeleton) const override;
  bool is_idle() const override;
  /// A clip in PlayMode::hold has reached its end.
  bool is_finished() const override;
  void leave() override;
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override;
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override;

 private:
  friend class PlayerBatch;
  friend struct PlayerClips;

  Result<void> restore(ByteReader& reader, const ClipSet* clips, const std::shared_ptr<const Clip>& stray);
  static void update_batch(std::span<const ControllerTask> tasks, float dt);
  void update_with_extras(const ControllerTask& task, float dt);
  PlayerExtras& extras();
  void break_off();
  void switch_to(const BoundClip* clip, const Playhead& playhead, const FadeDef& fade);

  const BoundClip* playing_ = nullptr;
  Playhead playhead_;
  bool changed_ = true;
  PlayerExtras* extras_ = nullptr;
  std::shared_ptr<const ClipSet> clips_;
  Allocator* allocator_;
};

}  // namespace sinew
