// Block elimination from the leaves to the root, and substitution back.
#include "physics/joint_trees.hpp"
#include "physics/limits.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {
namespace {

using Spatial = JointTrees::Spatial;
using Branch = JointTrees::Branch;

/// As a share of the inverse mass of a joint's bodies. It keeps a taut chain between two anchors solvable.
constexpr float compliance = 2e-3F;

Spatial to_spatial(Vec3 linear, Vec3 angular) {
  return {{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
Vec3 linear_part(const Spatial& v) { return {v.parts[0], v.parts[1], v.parts[2]}; }
Vec3 angular_part(const Spatial& v) { return {v.parts[3], v.parts[4], v.parts[5]}; }
Vec3 motion_at(const Spatial& motion, Vec3 arm) { return linear_part(motion) + cross(angular_part(motion), arm); }

/// `start + v * scale`
Spatial plus(Spatial start, const Spatial& v, float scale) {
  for (int i = 0; i < 8; ++i) start.parts[i] += v.parts[i] * scale;
  return start;
}
Spatial plus(const Spatial& start, const Spatial (&columns)[3], Vec3 v) {
  return plus(plus(plus(start, columns[0], v.x), columns[1], v.y), columns[2], v.z);
}

/// The body's velocity for a unit impulse at `arm` along each axis.
struct PointResponse {
  PointResponse(const Spatial (&body)[6], Vec3 arm)
      : columns{plus(plus(body[0], body[4], arm.z), body[5], -arm.y),
                plus(plus(body[1], body[5], arm.x), body[3], -arm.z),
                plus(plus(body[2], body[3], arm.y), body[4], -arm.x)} {}

  Spatial columns[3];
};

Mat3 inverse_inertia(const SolverRow& row) {
  const Vec4 moments = row.inverse_moments, products = row.inverse_products;
  return {
      {{moments.x, products.x, products.y}, {products.x, moments.y, products.z}, {products.y, products.z, moments.z}}};
}

/// Along each axis: zero where the body is locked.
Vec3 inverse_masses(const BodyRows& rows, std::int32_t body) {
  const Vec3 locks = rows.locked_count > 0 ? xyz(rows.locks[body].linear) : Vec3{};
  return (Vec3{1, 1, 1} - locks) * rows.solver[body].inverse_moments.w;
}

/// Tension turns a link back into line like a spring, which the substep takes explicitly: one too stiff for the link's
/// inertia would shake the chain apart. Such a link's spin is damped by just enough (Andrews, Teichmann and Kry,
/// "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
void find_damping(std::span<Branch> tree, const BodyRows& rows, float duration) {
  for (Branch& branch : tree.first(tree.size() - 1)) {
    const float tension = length(get_lane(branch.pivot.anchors->impulse, branch.pivot.lane)) * duration;
    branch.damping += tension * length(branch.arm);
    tree[branch.parent].damping += tension * length(branch.parent_arm);
  }
  for (Branch& branch : tree) {
    const float ease = min_component(xyz(rows.masses[branch.body].inverse_moments));
    branch.damping = branch.damping * ease > 1 ? branch.damping - 1 / ease : 0;
  }
}

/// What is left of a spin after the branch's damping.
Mat3 damping_matrix(const Branch& branch, const Mat3& inertia) {
  Mat3 resistance;
  for (int axis = 0; axis < 3; ++axis) resistance.columns[axis] += inertia.columns[axis] * branch.damping;
  return inverse(resistance);
}

void read_body(Branch& branch, const BodyRows& rows) {
  const SolverRow& row = rows.solver[branch.body];
  const Mat3 mobility = diagonal(inverse_masses(rows, branch.body));
  Mat3 inertia = inverse_inertia(row);
  Vec3 spin = xyz(rows.velocities[branch.body].angular);
  if (branch.damping > 0) {
    const Mat3 left = damping_matrix(branch, inertia);
    inertia = left * inertia;
    spin = left * spin;
  }
  for (int axis = 0; axis < 3; ++axis) {
    branch.response[axis] = to_spatial(mobility.columns[axis], {});
    branch.response[3 + axis] = to_spatial({}, inertia.columns[axis]);
  }
  branch.velocity = to_spatial(xyz(rows.velocities[branch.body].linear), spin);
  branch.received = {};
}

/// 1 if the branch's body is its joint's B, or else -1.
float side_of(const Branch& branch) { return branch.pivot.head->body_b[branch.pivot.lane] == branch.body ? 1 : -1; }

void read_arms(Branch& branch) {
  const JointAnchors& anchors = *branch.pivot.anchors;
  const bool is_b = side_of(branch) > 0;
  branch.arm = get_lane(is_b ? anchors.arm_b : anchors.arm_a, branch.pivot.lane);
  branch.parent_arm = get_lane(is_b ? anchors.arm_a : anchors.arm_b, branch.pivot.lane);
}

/// What a joint adds to the velocity of its body's anchor relative to its parent's, when it is soft.
Vec3 steering_of(const Branch& branch, const BodyRows& rows, float softness, float bias_rate) {
  const JointAnchors& anchors = *branch.pivot.anchors;
  const BlockHead& head = *branch.pivot.head;
  const int lane = branch.pivot.lane;
  const Vec3 moved_a = get_lane(anchors.arm_a, lane) - get_lane(anchors.start_arm_a, lane);
  const Vec3 moved_b = get_lane(anchors.arm_b, lane) - get_lane(anchors.start_arm_b, lane);
  const Vec3 shift = xyz(rows.solver[head.body_b[lane]].shift - rows.solver[head.body_a[lane]].shift);
  const Vec3 gap = (get_lane(anchors.start_gap, lane) + (moved_b - moved_a)) + shift;
  const float speed = length(gap) * bias_rate, fit = speed > max_pull_speed ? max_pull_speed / speed : 1;
  return (gap * (bias_rate * fit) + get_lane(anchors.impulse, lane) * softness) * side_of(branch);
}

/// Folds the branch into its parent, which from now on moves as it would with the branch attached.
void eliminate(Branch& branch, Branch& parent, const BodyRows& rows, Pass pass, const Substep& substep) {
  const PointResponse own(branch.response, branch.arm), held(parent.response, branch.parent_arm);
  Vec3 rows_of_joint[3];
  for (int axis = 0; axis < 3; ++axis) {
    rows_of_joint[axis] = motion_at(own.columns[axis], branch.arm) + motion_at(held.columns[axis], branch.parent_arm);
  }
  auto& [x, y, z] = rows_of_joint;
  const float trace = x.x + y.y + z.z;
  const float inverse_mass = rows.solver[branch.body].inverse_moments.w + rows.solver[parent.body].inverse_moments.w;
  const float softness = max(compliance * inverse_mass, 1e-5F * trace);

  // Scaled so that the determinant, a cube, stays in range for any mass.
  const float scale = 1 / (abs(trace) + softness);
  x = (x + x_axis * softness) * scale;
  y = (y + y_axis * softness) * scale;
  z = (z + z_axis * softness) * scale;
  const float determinant = dot(x, cross(y, z)), factor = determinant > 1e-20F ? scale / determinant : 0;
  const Mat3 mass{{cross(y, z) * factor, cross(z, x) * factor, cross(x, y) * factor}};

  Vec3 error = motion_at(branch.velocity, branch.arm) - motion_at(parent.velocity, branch.parent_arm);
  if (pass != Pass::relax) error += steering_of(branch, rows, softness, substep.joint.bias_rate);
  branch.impulse = -(mass * error);
  parent.velocity = plus(parent.velocity, held.columns, -branch.impulse);
  for (int axis = 0; axis < 3; ++axis) branch.share[axis] = plus({}, held.columns, mass.columns[axis]);
  for (int part = 0; part < 6; ++part) {
    const Vec3 reach{held.columns[0].parts[part], held.columns[1].parts[part], held.columns[2].parts[part]};
    parent.response[part] = plus(parent.response[part], branch.share, -reach);
  }
}

void substitute(Branch& branch, Branch& parent) {
  const auto gain = [&](const Spatial& share) {
    return dot(linear_part(share), linear_part(parent.received)) +
           dot(angular_part(share), angular_part(parent.received));
  };
  const Vec3 impulse = branch.impulse + Vec3{gain(branch.share[0]), gain(branch.share[1]), gain(branch.share[2])};
  branch.received = to_spatial(impulse, cross(branch.arm, impulse));
  parent.received = plus(parent.received, to_spatial(impulse, cross(branch.parent_arm, impulse)), -1);

  JointAnchors& anchors = *branch.pivot.anchors;
  const Vec3 on_b = impulse * side_of(branch);
  set_lane(anchors.impulse, branch.pivot.lane, get_lane(anchors.impulse, branch.pivot.lane) + on_b);
  set_lane(anchors.total_impulse, branch.pivot.lane, get_lane(anchors.total_impulse, branch.pivot.lane) + on_b);
}

void push_body(const Branch& branch, BodyRows& rows) {
  const SolverRow& row = rows.solver[branch.body];
  if (row.inverse_moments.w == 0) return;
  VelocityRow& velocity = rows.velocities[branch.body];
  velocity.linear = velocity.linear + to_vec4(linear_part(branch.received) * inverse_masses(rows, branch.body), 0);
  velocity.angular = velocity.angular + to_vec4(inverse_inertia(row) * angular_part(branch.received), 0);
  if (branch.damping == 0) return;

  // The next substep's warm start must not repeat the damping.
  const Vec4 change =
      to_vec4(damping_matrix(branch, inverse_inertia(row)) * xyz(velocity.angular), 0) - velocity.angular;
  velocity.angular = velocity.angular + change;
  rows.unconstrained[branch.body].angular = rows.unconstrained[branch.body].angular + change;
}

void solve_tree(std::span<Branch> tree, Pass pass, BodyRows& rows, const Substep& substep) {
  const std::span jointed = tree.first(tree.size() - 1);
  for (Branch& branch : jointed) read_arms(branch);
  for (Branch& branch : tree) branch.damping = 0;
  if (pass == Pass::solve) find_damping(tree, rows, substep.duration);
  for (Branch& branch : tree) read_body(branch, rows);
  for (Branch& branch : jointed) eliminate(branch, tree[branch.parent], rows, pass, substep);
  for (auto branch = jointed.rbegin(); branch != jointed.rend(); ++branch) substitute(*branch, tree[branch->parent]);
  for (const Branch& branch : tree) push_body(branch, rows);
}

}  // namespace

void JointTrees::solve(Pass pass, BodyRows& rows, const Substep& substep, Team& team) {
  const bool settles = pass == Pass::settle;
  if (!(settles ? has_blows_ : has_strain_)) return;
  team.parallel_for(static_cast<int>(trees_.size()), 1, [&](int begin, int end, int) {
    for (const Tree& tree : std::span(trees_).subspan(begin, end - begin)) {
      if (!(settles ? tree.is_struck : tree.is_strained)) continue;
      solve_tree(std::span(branches_).subspan(tree.first, tree.count), pass, rows, substep);
    }
  });
}

}  // namespace sinew
