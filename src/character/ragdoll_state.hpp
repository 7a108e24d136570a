#pragma once

#include <memory>
#include <vector>

#include "character/ragdoll_part.hpp"
#include "character/ragdoll_rig.hpp"
#include "character/ragdoll_roster.hpp"
#include "physics/simulation.hpp"

namespace sinew {

struct ControllerRecipe;

inline constexpr std::string_view ragdoll_controller_kind = "sinew.ragdoll";
inline constexpr float max_ragdoll_strength = 100;
/// In seconds, wherever the caller has no say.
inline constexpr float standard_blend_time = 0.3F;
/// A part that the animation takes, in one tick, to this many times the character's size a second has been cut to
/// another pose, rather than moved there.
inline constexpr float cut_speed = 7;

Result<void> check_mode(RagdollMode mode);
Result<void> check_strength(float strength);
/// What is left of the matrix without its rotation and translation.
Mat3x4 stretch_of(const Mat3x4& model_to_world);

/// The ragdoll behind its interface. Callers of the functions that are not in that hold a StandardFloatMode.
class RagdollState final : public Ragdoll, public std::enable_shared_from_this<RagdollState> {
 public:
  /// `tick` is the time between the skin's last two poses, if it keeps them.
  static Result<std::shared_ptr<Ragdoll>> create(World& world, Skin& skin, const RagdollDef& def, float tick);
  /// One that has no bodies yet. Refuses a bad definition, apart from the fields that only say how it starts.
  static Result<std::shared_ptr<RagdollState>> prepare(World& world, const std::shared_ptr<const Skeleton>& skeleton,
                                                       const RagdollDef& def);
  /// Null if the skin has none, or one that has been destroyed.
  static RagdollState* of(const Skin& skin);

  RagdollState(const std::shared_ptr<RagdollRoster>& roster, std::shared_ptr<const RagdollRig> rig, RagdollDef def);
  ~RagdollState() override;

  // In ragdoll.cpp.
  void destroy() override;
  void disown() override;
  bool exists() const override { return has(in_the_world) && !roster_.expired(); }
  const RagdollDescription& description() const override { return *rig_->description; }
  std::span<const BodyId> bodies() const override { return bodies_; }
  std::span<const JointId> joints() const override { return joints_; }
  Result<int> find_part(std::string_view joint) const override;
  Result<void> check_fit(const Skeleton& skeleton) const override;
  BatchUpdate batch_update() const override;
  bool is_finished() const override { return !exists(); }
  const std::shared_ptr<const RagdollRig>& rig() const { return rig_; }
  bool has_skin() const { return driven_skeleton() != nullptr; }
  bool belongs_to(const Simulation& simulation) const { return simulation_ == &simulation; }

  // In ragdoll_bodies.cpp.
  Result<void> set_model_to_world(const Mat3x4& model_to_world) override;
  Mat3x4 model_to_world() const override { return whole_.model_to_world; }
  void teleport() override;

  // In ragdoll_modes.cpp.
  Result<void> set_mode(RagdollMode mode, RagdollParts parts, float fade) override;
  Result<RagdollMode> mode(int part) const override;
  Result<void> set_strength(float strength, RagdollParts parts) override;
  Result<float> strength(int part) const override;
  Result<void> set_pelvis_strength(float strength) override;
  float pelvis_strength() const override { return whole_.pelvis_strength; }
  Result<void> hit(const RagdollHit& hit) override;
  bool is_recovering() const override;

  // In ragdoll_get_up.cpp.
  bool is_face_up() const override;
  float speed() const override;
  Result<Mat3x4> get_up(ClipPlayer* player, const GetUpDef& def) override;

  // In ragdoll_tick.cpp: what comes before physics, in this order. Different ragdolls can do the first and the third at
  // once.
  void read_animation(const Pose& pose, float dt);
  void change_world(float dt);
  void aim();
  void wake_stirred_parts();
  bool is_idle() const override;

  // In ragdoll_pose.cpp.
  void update(float dt, Pose& pose, const Blend& blend) override;
  /// Whether the bodies stay where they are if the model's space jumps now.
  bool stays_behind() const;
  /// Moves the joints that bodies place by `change`, in the model's space.
  void move_placed_joints(Pose& pose, const Mat3x4& change);

  // In ragdoll_saving.cpp.
  void save(ByteWriter& writer) const override;
  Result<void> restore(ByteReader& reader) override;
  std::string_view kind() const override { return ragdoll_controller_kind; }
  void describe(ControllerDescription& description) const override;
  std::uint64_t description_hash() const override { return description_hash_; }

 private:
  /// A pose, with what else it takes to hang it on the bodies.
  struct Carriage {
    Pose pose;
    std::pmr::vector<Mat3x4> offsets;  ///< From each placed joint's space to its part's.
  };

  int part_count() const { return static_cast<int>(parts_.size()); }
  int parent_of(int part) const { return rig_->parts[part].parent; }
  std::int32_t body_of(int part) const { return static_cast<std::int32_t>(bodies_[part].index); }
  bool has(RagdollFlag flag) const { return (whole_.flags & flag) != 0; }
  void set(RagdollFlag flag, bool is_set) { whole_.flags = is_set ? whole_.flags | flag : whole_.flags & ~flag; }
  bool body_exists(int part) const;
  bool joint_exists(int part) const;
  Result<void> check_exists() const;
  Result<void> check_part(int part) const;

  bool is_all_limp() const;
  bool is_among(int part, RagdollParts parts) const;
  void strike(const RagdollHit& hit);
  float ground_height() const;

  // In ragdoll_bodies.cpp.
  Result<void> build(World& world, Skin& skin, const RagdollDef& def);
  Result<std::vector<std::vector<ShapeDef>>> sized_shapes(float scale);
  Result<std::shared_ptr<const SizedShapes>> share_shapes(float scale) const;
  Result<void> add_bodies(World& world);
  Result<void> resize(float scale);
  void carry(const RigidTransform& jump);
  Screw velocity_of(int part) const;

  // In ragdoll_roles.cpp.
  float wanted_strength(int part) const;
  float present_strength(int part) const;
  std::uint32_t role_of(int part) const;
  /// Makes the bodies do what the modes and the strengths now say.
  void take_roles(float blend_time, bool fades_in = false);
  bool is_gliding(int part, std::uint32_t role) const;
  void fit_friction(int part);
  void start_handovers(float blend_time, bool fades_in);
  Stride stride_of_body(int part) const;
  void hold_pose(int part);
  void share_out_support();

  // In ragdoll_motors.cpp. Those that steer or move return whether the part must be awake.
  void fit_joint(int part, const RigidTransform& in_parent);
  void fit_limits(int part, Quat in_parent);
  JointDef joint_def(int index) const;
  bool is_joint_in_use(int part) const;
  bool steer(int part);
  bool has_pelvis_spring() const;
  void fit_pelvis_spring();
  bool steer_pelvis();
  void note_goal_velocity(int part);
  bool move_body(int index);

  // In ragdoll_saving.cpp.
  std::uint64_t hash_description() const;

  // In ragdoll_kin.cpp.
  void choose_colliding_kin();

  // In ragdoll_tick.cpp.
  bool is_any_awake() const;
  bool is_any_dynamic_part_awake() const;
  bool has_lost_parts() const;
  bool has_cut(float dt);
  void jump_across_cut();
  void jump_to_first_pose();
  void jump_to(int index, const RigidTransform& place);
  void advance_goal(int index);
  void refit_joint(int index);

  // In ragdoll_pose.cpp.
  /// Sets `places_` and `offsets_`.
  void measure(const Pose& pose);
  RigidTransform pelvis_in(const Pose& pose) const;
  void keep_carriage(const Pose& pose);
  void blend_held_pose();
  void list_sentinels();
  void find_part_places();
  void place_joints();

  std::weak_ptr<RagdollRoster> roster_;
  Simulation* simulation_;  ///< Only good while the roster is.
  std::shared_ptr<const RagdollRig> rig_;
  RagdollDef def_;  ///< Its mass is given.

  WholeState whole_;
  std::pmr::vector<PartState> parts_;
  std::pmr::vector<BodyId> bodies_;
  std::pmr::vector<JointId> joints_;
  Carriage shown_;  ///< What the last update hung on the bodies.
  Carriage held_;   ///< What it was when each part went limp.

  // None of the rest is state.
  std::shared_ptr<const SizedShapes> shapes_;  ///< The last that it asked for, for others to share.
  std::pmr::vector<BodyId> sentinels_;         ///< A dynamic body of each group that sleeps together.
  bool has_kinematic_parts_ = false;
  bool is_settled_ = false;   ///< Another tick would change nothing, unless a body or the pose moves.
  bool is_aiming_ = false;    ///< The pose that the coming update is given has been measured.
  bool shows_sleep_ = false;  ///< `written_` is of the bodies as they fell asleep.
  bool has_lost_parts_ = false;
  bool is_cut_ = false;                      ///< The animation has jumped in this tick.
  std::pmr::vector<Mat3x4> chain_matrices_;  ///< In the model's space, with the scale of `model_to_world`.
  std::pmr::vector<Mat3x4> offsets_;         ///< As in Carriage, of the animation alone.
  std::pmr::vector<RigidTransform> places_;  ///< Of the parts, in the same space.
  std::pmr::vector<std::uint32_t> marks_;    ///< For each part, whatever a function has to note.
  Pose written_;
  std::uint64_t description_hash_ = 0;
};

/// For a snapshot.
Result<std::shared_ptr<Controller>> remake_ragdoll(const ControllerRecipe& recipe, World& world);

}  // namespace sinew
