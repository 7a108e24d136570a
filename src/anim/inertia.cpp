#include "anim/inertia.hpp"

namespace sinew {
namespace {

// Calls visit(gap, difference, is_rotation) for each gap in turn.
template <class Visit>
void for_each_difference(const Pose& old_pose, const Pose& new_pose, std::span<PoseGap> gaps, const Visit& visit) {
  PoseGap* gap = gaps.data();
  for (int joint = 0; joint < new_pose.joint_count(); ++joint) {
    const Transform from = new_pose.joint(joint), to = old_pose.joint(joint);
    visit(*gap++, to.translation - from.translation, false);
    visit(*gap++, to.rotation == from.rotation ? Vec3{} : to_rotation_vector(to.rotation * inverse(from.rotation)),
          true);
    visit(*gap++, to.scale - from.scale, false);
  }
  for (std::size_t morph = 0; morph < new_pose.morph_weights().size(); ++morph) {
    visit(*gap++, Vec3{old_pose.morph_weights()[morph] - new_pose.morph_weights()[morph], 0, 0}, false);
  }
}

// The same rotation, named the other way round if that lies nearer to `neighbour`, as it does across a half turn.
Vec3 unwrapped(Vec3 turn, Vec3 neighbour) {
  const Vec3 other = turn - normalize(turn) * (2 * pi);
  return distance(other, neighbour) < distance(turn, neighbour) ? other : turn;
}

}  // namespace

std::size_t gap_count(const Pose& pose) { return std::size_t{3} * pose.joint_count() + pose.morph_weights().size(); }

void measure_gaps(const Pose& old_pose, const Pose& new_pose, std::span<PoseGap> gaps) {
  for_each_difference(old_pose, new_pose, gaps,
                      [](PoseGap& gap, Vec3 difference, bool /*is_rotation*/) { gap.offset = difference; });
}

void measure_gap_velocities(const Pose& old_pose, const Pose& new_pose, float seconds, std::span<PoseGap> gaps) {
  for_each_difference(old_pose, new_pose, gaps, [seconds](PoseGap& gap, Vec3 later, bool is_rotation) {
    gap.velocity = ((is_rotation ? unwrapped(later, gap.offset) : later) - gap.offset) / seconds;
  });
}

void add_gaps(std::span<const PoseGap> gaps, FadeClock clock, Pose& pose) {
  // The quintic that starts with the gap's offset and velocity, and ends with none, with no acceleration at either end.
  const float t = clock.fraction(), fall = square(1 - t) * (1 - t);
  const float of_offset = fall * (1 + 3 * t + 6 * t * t), of_velocity = fall * (1 + 3 * t) * clock.elapsed;
  auto next = [&, gap = gaps.data()]() mutable {
    const PoseGap& each = *gap++;
    return each.offset * of_offset + each.velocity * of_velocity;
  };
  for (int index = 0; index < pose.joint_count(); ++index) {
    const Vec3 shift = next(), turn = next(), growth = next();
    const Transform joint = pose.joint(index);
    pose.set_joint(
        index, {joint.translation + shift,
                turn == Vec3{} ? joint.rotation : from_rotation_vector(turn) * joint.rotation, joint.scale + growth});
  }
  for (float& weight : pose.morph_weights()) weight += next().x;
}

}  // namespace sinew
