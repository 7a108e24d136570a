// Clips laid out along a line or over a plane, such as speed or velocity, and played in step.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sinew/anim/controller.hpp"
#include "sinew/anim/root_motion.hpp"

namespace sinew {

class BlendLayout;

struct BlendSampleDef {
  std::string clip;
  Vec2 position;    ///< In any units, up to 1e15. For one dimension, leave y at zero.
  float speed = 1;  ///< From 0.001 to 1000: how fast the clip plays when it plays alone.
  /// In [0, 1): how far into the clip the cycle starts, for a clip that sets off on the other foot. For loops only.
  float phase = 0;
};

struct BlendSpaceDef {
  std::vector<BlendSampleDef> samples;
  RootMotionDef root_motion;
  /// Without it only the strongest clip fires its events, so that a footstep sounds once.
  bool all_events = false;
};

struct BlendShare {
  int sample = 0;
  float weight = 0;
};

/// Weights that add up to 1. An entry that is not needed has a weight of zero.
using BlendShares = std::array<BlendShare, 3>;

/// Immutable: a crowd shares one.
class BlendSpace {
 public:
  static constexpr int max_samples = 64;

  /// Finds the clips by name, and joins their positions into triangles.
  static Result<std::shared_ptr<const BlendSpace>> create(const std::shared_ptr<const ClipSet>& clips,
                                                          BlendSpaceDef def);
  ~BlendSpace();

  const BlendSpaceDef& def() const { return def_; }
  const std::shared_ptr<const Skeleton>& skeleton() const { return clips_.front().skeleton(); }
  /// One for each sample.
  std::span<const BoundClip> clips() const { return clips_; }

  /// The samples around `position`, weighted so that their mean is `position`. One outside the samples counts as the
  /// nearest point of their outline, and one that is not finite as the first sample.
  BlendShares shares_at(Vec2 position) const;

  /// Of the definition and the clips: the same in every process.
  std::uint64_t content_hash() const { return content_hash_; }

 private:
  BlendSpace();

  BlendSpaceDef def_;
  std::vector<BoundClip> clips_;
  std::unique_ptr<const BlendLayout> layout_;
  std::uint64_t content_hash_ = 0;
};

/// The controller that loops a blend space. Its clips are all at one phase, and a cycle lasts the weighted mean of
/// their lengths. It starts at the first sample's position. A call that fails changes nothing.
class BlendSpacePlayer final : public Controller {
 public:
  static Result<std::shared_ptr<BlendSpacePlayer>> create(const std::shared_ptr<const BlendSpace>& space,
                                                          Allocator* allocator = nullptr);
  ~BlendSpacePlayer() override;

  const std::shared_ptr<const BlendSpace>& space() const;

  /// It takes effect whole in the next update, so ease it yourself.
  Result<void> set_position(Vec2 position);
  /// Negative plays backwards.
  Result<void> set_speed(float speed);
  /// Jumps to `phase`, in cycles.
  Result<void> seek(float phase);

  Vec2 position() const;
  /// How far it is through the cycle, from 0 to 1.
  float phase() const;

  void update(float dt, Pose& pose, const Blend& blend) override;
  Result<void> check_fit(const Skeleton& skeleton) const override;
  bool is_idle() const override;
  void leave() override;
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override;
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override;

 private:
  struct State;
  explicit BlendSpacePlayer(State* state) : state_(state) {}

  State* state_;
};

}  // namespace sinew
