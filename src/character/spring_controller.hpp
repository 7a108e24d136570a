#pragma once

#include "anim/remaking.hpp"
#include "character/spring_swing.hpp"

namespace sinew {

inline constexpr std::string_view spring_bones_kind = "sinew.spring_bones";

/// Spring bones behind their interface.
class SpringController final : public SpringBones {
 public:
  SpringController(std::shared_ptr<const SpringRig> rig, std::uint64_t description_hash, Allocator* allocator);

  // In spring_bones.cpp.
  /// What batch_update() returns, and what a scene knows spring bones by.
  static void update_all(std::span<const ControllerTask> tasks, float dt);
  Result<void> set_model_to_world(const Mat3x4& model_to_world) override;
  Result<void> set_gravity(Vec3 gravity) override;
  Result<void> set_wind(Vec3 wind) override;
  void reset() override;
  void update(float dt, Pose& pose, const Blend& blend) override;
  BatchUpdate batch_update() const override { return update_all; }
  Result<void> check_fit(const Skeleton& skeleton) const override;
  bool is_idle() const override { return is_idle_; }

  // In spring_saving.cpp.
  static std::uint64_t hash_description(const SpringBonesDef& def);
  static RemadeController remake(const ControllerRecipe& recipe);
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override { return spring_bones_kind; }
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override { return description_hash_; }

 private:
  enum class Stage : std::uint32_t {
    unplaced,
    placed,  ///< The bones have no velocities yet.
    swinging,
  };
  /// Saved as it stands.
  struct Whole {
    Mat3x4 model_to_world;
    Mat3x4 last_model_to_world;  ///< That `last_frame_` was measured with.
    Vec3 gravity{0, -9.81F, 0};
    Vec3 wind;
    float still_time = 0;
    Stage stage = Stage::unplaced;
  };

  Result<void> set_surrounding(std::string_view name, Vec3 value, Vec3& field);
  bool has_teleported(Vec3 travel, float dt) const;
  void move_on(float dt);
  void write(Pose& pose, const Blend& blend);

  std::shared_ptr<const SpringRig> rig_;
  std::uint64_t description_hash_;

  Whole whole_;
  SpringFrame last_frame_;
  SpringSwing swing_;

  // None of the rest is state.
  SpringFrame frame_;
  SpringRig::Scratch scratch_;
  bool is_idle_ = false;
};

}  // namespace sinew
