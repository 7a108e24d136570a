#pragma once

#include "anim/remaking.hpp"
#include "character/ragdoll_roster.hpp"

namespace sinew {

inline constexpr std::string_view world_feet_kind = "sinew.world_feet";

/// Foot placement whose ground is a world's. With no code of the game's in it, a snapshot can make it again unaided.
class WorldFeet final : public FootPlacement {
 public:
  static Result<std::shared_ptr<WorldFeet>> create(World& world, FootPlacementDef def, LayerBits ground_layers);
  static RemadeController remake(const ControllerRecipe& recipe, World& world);
  WorldFeet(World& world, LayerBits ground_layers);

  /// Narrows what counts as ground, as a QueryFilter does.
  void set_filter(LayerBits mask, std::uint32_t group);

  Result<void> set_model_to_world(const Mat3x4& model_to_world) override;
  void snap() override { feet_->snap(); }

  /// What batch_update() returns, and what a scene knows these by.
  static void update_all(std::span<const ControllerTask> tasks, float dt);
  void update(float dt, Pose& pose, const Blend& blend) override { feet_->update(dt, pose, blend); }
  BatchUpdate batch_update() const override { return update_all; }
  Result<void> check_fit(const Skeleton& skeleton) const override { return feet_->check_fit(skeleton); }
  bool is_idle() const override { return feet_->is_idle(); }

  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override { return world_feet_kind; }
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override;

 private:
  std::optional<GroundHit> find_ground(Vec3 from, Vec3 to) const;

  std::weak_ptr<RagdollRoster> world_;  ///< Which ends with the world.
  LayerBits ground_layers_;
  std::shared_ptr<FootPlacement> feet_;
  LayerBits mask_ = all_layers;
  std::uint32_t group_ = 0;
};

}  // namespace sinew
