#include "anim/retarget/figure.hpp"

#include "anim/pose_kernels.hpp"
#include "anim/retarget/joint_tree.hpp"

namespace sinew::retarget {
namespace {

// Models are bound with flat feet, and legs at most this far apart. A wider splay is the zero pose of motion capture,
// in which each foot has swung out with its leg.
constexpr float widest_flat_splay = radians(14);

// In leg lengths: the usual size of a foot, and the heights at which its joints show a rig to be standing.
constexpr float usual_toe_height = 0.02F;
constexpr float usual_ankle_height = 0.1F;
constexpr float usual_sole_length = 0.15F;
constexpr float least_standing_height = -0.05F;
constexpr float most_standing_height = 0.5F;

Vec3 nearest_axis(Vec3 direction) {
  const Vec3 size = abs(direction);
  const int index = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  Vec3 axis;
  axis[index] = direction[index] < 0 ? -1 : 1;
  return axis;
}

}  // namespace

Figure::Figure(std::shared_ptr<const Skeleton> skeleton, Humanoid body)
    : skeleton_(std::move(skeleton)), body_(std::move(body)), stance_(bind_matrices(*skeleton_)) {
  stand_upright();
  measure_legs(close_legs());
  for (const Mat3x4& matrix : stance_) inverse_orientations_.push_back(inverse(to_rigid_transform(matrix).rotation));
}

// Clips are +Y up even where the mesh was bound lying down, and such a bind pose says nothing of the way they face.
void Figure::stand_upright() {
  const auto& [left, right] = body_.sides;
  const Vec3 up = nearest_axis(bone(left.leg.end, left.arm.upper) + bone(right.leg.end, right.arm.upper));
  const Vec3 across = bone(right.leg.upper, left.leg.upper) + bone(right.arm.upper, left.arm.upper);
  const Vec3 leftward = nearest_axis(normalize(across - up * dot(across, up), perpendicular(up)));
  const Mat3 upright = transpose(Mat3{{leftward, up, cross(leftward, up)}});
  if (up == y_axis) facing_ = to_quat(upright);
  for (Mat3x4& matrix : stance_) matrix = to_mat3x4(upright) * matrix;
}

bool Figure::close_legs() {
  bool closed = false;
  for (const HumanSide& side : body_.sides) {
    const Vec3 hip = at(side.leg.upper), leg = bone(side.leg.upper, side.leg.end);
    const float splay = atan2(leg.x, -leg.y);
    if (abs(splay) <= widest_flat_splay) continue;
    const Mat3 swing = to_mat3(AxisAngle{z_axis, -splay});
    for (int joint = side.leg.upper; joint < skeleton_->joint_count(); ++joint) {
      if (joint != side.leg.upper && !is_below(*skeleton_, joint, side.leg.upper)) continue;
      stance_[joint] = to_mat3x4(swing, hip - swing * hip) * stance_[joint];
    }
    closed = true;
  }
  return closed;
}

void Figure::measure_legs(bool legs_were_closed) {
  float ankles = 0, lowest = 0, usual_height = 0;
  for (const HumanSide& side : body_.sides) {
    const HumanLimb& leg = side.leg;
    leg_length_ += (length(bone(leg.upper, leg.lower)) + length(bone(leg.lower, leg.end))) / 2;
    ankles += at(leg.end).y / 2;
    lowest += at(side.toes >= 0 ? side.toes : leg.end).y / 2;
    usual_height += (side.toes >= 0 ? usual_toe_height : usual_ankle_height) / 2;
  }
  knows_floor_ = !legs_were_closed && lowest >= least_standing_height * leg_length_ &&
                 lowest <= most_standing_height * leg_length_;
  floor_ = knows_floor_ ? 0 : lowest - usual_height * leg_length_;
  ankle_height_ = ankles - floor_;
}

Sole Figure::sole(int side, Vec3 ankle, Quat foot, Quat toes) const {
  const HumanSide& parts = body_.sides[side];
  const Vec3 heel = ankle + rotate(foot, y_axis * (floor_ - at(parts.leg.end).y));
  if (parts.toes < 0) return {heel, heel + rotate(foot, z_axis * (usual_sole_length * leg_length_))};
  const Vec3 ball = ankle + rotate(foot, bone(parts.leg.end, parts.toes));
  return {heel, ball + rotate(toes, y_axis * (floor_ - at(parts.toes).y))};
}

FigurePose Figure::measure(const Pose& pose) const {
  std::vector<Mat3x4> model(stance_.size());
  kernel::local_to_model(*skeleton_, pose, model.data());
  FigurePose measured{std::vector<Quat>(model.size()), std::vector<Vec3>(model.size())};
  for (std::size_t joint = 0; joint < model.size(); ++joint) {
    const RigidTransform placed = RigidTransform{{}, facing_} * to_rigid_transform(model[joint]);
    measured.turns[joint] = placed.rotation * inverse_orientations_[joint];
    measured.positions[joint] = placed.position;
  }
  return measured;
}

}  // namespace sinew::retarget
