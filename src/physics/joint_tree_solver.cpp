// Elimination from the leaves to the root, and substitution back. Which limits act is found by trial, as in block
// principal pivoting (Judice and Pires, 1994): those that pull are let go, and those that are passed are taken up.
#include "physics/joint_tree_solver.hpp"

namespace sinew {
namespace {

/// As a share of the inverse mass of a joint's bodies. It keeps a taut chain between two anchors solvable.
constexpr float compliance = 2e-3F;
/// Of a hold's own response, for what rounding loses.
constexpr float least_compliance = 3e-5F;

/// After so many trials limits are only let go, since one that pulls adds energy. One that is passed can wait.
constexpr int max_trials = 4;
/// By which a limit must be passed to be taken up, in rad/s.
constexpr float negligible_spin = 0.01F;

Spatial to_spatial(Vec3 linear, Vec3 angular) {
  return {{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
Vec3 linear_part(const Spatial& v) { return {v.parts[0], v.parts[1], v.parts[2]}; }
Vec3 angular_part(const Spatial& v) { return {v.parts[3], v.parts[4], v.parts[5]}; }

/// `start + v * scale`
Spatial plus(Spatial start, const Spatial& v, float scale) {
  for (int i = 0; i < 8; ++i) start.parts[i] += v.parts[i] * scale;
  return start;
}

float inner(const Spatial& a, const Spatial& b) {
  float sums[4];
  for (int i = 0; i < 4; ++i) sums[i] = a.parts[i] * b.parts[i] + a.parts[i + 4] * b.parts[i + 4];
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

Spatial answer_to(const Spatial& impulse, const Spatial (&response)[6]) {
  Spatial velocity{};
  for (int part = 0; part < 6; ++part) velocity = plus(velocity, response[part], impulse.parts[part]);
  return velocity;
}

Mat3 inverse_inertia(const SolverRow& row) {
  const Vec4 moments = row.inverse_moments, products = row.inverse_products;
  return {
      {{moments.x, products.x, products.y}, {products.x, moments.y, products.z}, {products.y, products.z, moments.z}}};
}

class TreeSolver {
 public:
  TreeSolver(std::span<const Branch> tree, std::span<BranchScratch> scratch, Pass pass, BodyRows& rows)
      : tree_(tree), links_(scratch), joint_count_(static_cast<int>(tree.size()) - 1), pass_(pass), rows_(rows) {}

  void solve(const Substep& substep) {
    for (int i = 0; i <= joint_count_; ++i) read_body(tree_[i].body, links_[i]);
    for (int i = 0; i < joint_count_; ++i) read_joint(tree_[i], links_[i], substep);
    if (pass_ == Pass::solve) damp_taut_links(substep.duration);
    choose_bounds(true);
    int trial = 0;
    do {
      for (BranchScratch& link : links_) detach(link);
      for (int i = 0; i < joint_count_; ++i) eliminate(links_[i], parent_of(i));
      for (int i = joint_count_ - 1; i >= 0; --i) substitute(tree_[i].pivot, links_[i], parent_of(i));
      for (BranchScratch& link : links_) push(link, link.received);
    } while (choose_bounds(++trial < max_trials));
    for (int i = 0; i <= joint_count_; ++i) write_body(tree_[i].body, links_[i]);
  }

 private:
  BranchScratch& parent_of(int branch) const { return links_[tree_[branch].parent]; }

  void read_body(std::int32_t body, BranchScratch& link) const {
    const Vec3 locks = rows_.locked_count > 0 ? xyz(rows_.locks[body].linear) : Vec3{};
    link.mobility = (Vec3{1, 1, 1} - locks) * rows_.solver[body].inverse_moments.w;
    link.inverse_inertia = inverse_inertia(rows_.solver[body]);
    link.velocity = to_spatial(xyz(rows_.velocities[body].linear), xyz(rows_.velocities[body].angular));
    link.torque = {};
    link.damping = 0;
  }

  void read_joint(const Branch& branch, BranchScratch& link, const Substep& substep) const {
    const bool is_b = branch.pivot.body_b() == branch.body;
    link.sign = is_b ? 1 : -1;
    link.arm = is_b ? branch.pivot.arm_b() : branch.pivot.arm_a();
    link.parent_arm = is_b ? branch.pivot.arm_a() : branch.pivot.arm_b();
    read_holds(branch.pivot, rows_, pass_, substep, link.joint);
    for (int i = 0; i < link.joint.count; ++i) {
      const Hold& hold = link.joint.holds[i];
      link.bound[i] = hold.stop == nullptr || hold.impulse > 0 ? 1 : hold.impulse < 0 ? -1 : 0;
    }
  }

  /// Tension turns a link back into line like a spring, which the substep takes explicitly: one too stiff for the
  /// link's inertia would shake the chain apart. Such a link's spin is damped by just enough (Andrews, Teichmann and
  /// Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
  void damp_taut_links(float duration) const {
    for (int i = 0; i < joint_count_; ++i) {
      const float tension = length(get_lane(tree_[i].pivot.anchors->impulse, tree_[i].pivot.lane)) * duration;
      links_[i].damping += tension * length(links_[i].arm);
      parent_of(i).damping += tension * length(links_[i].parent_arm);
    }
    for (int i = 0; i <= joint_count_; ++i) {
      BranchScratch& link = links_[i];
      const float ease = min_component(xyz(rows_.masses[tree_[i].body].inverse_moments));
      link.damping = link.damping * ease > 1 ? link.damping - 1 / ease : 0;
      if (link.damping == 0) continue;
      Mat3 resistance;
      for (int axis = 0; axis < 3; ++axis)
        resistance.columns[axis] += link.inverse_inertia.columns[axis] * link.damping;
      const Mat3 left = inverse(resistance);
      link.inverse_inertia = left * link.inverse_inertia;
      link.velocity = to_spatial(linear_part(link.velocity), left * angular_part(link.velocity));
    }
  }

  /// Returns whether any limit has been let go or taken up.
  bool choose_bounds(bool may_take_up) const {
    bool has_changed = false;
    for (int i = 0; i < joint_count_; ++i) {
      BranchScratch& link = links_[i];
      const Vec3 spin = (angular_part(link.velocity) - angular_part(parent_of(i).velocity)) * link.sign;
      for (int index = JointHolds::anchor_count; index < link.joint.count; ++index) {
        const Hold& hold = link.joint.holds[index];
        int& bound = link.bound[index];
        if (hold.stop == nullptr || hold.impulse * static_cast<float>(bound) > 0) continue;
        const float speed = dot(spin, hold.direction);
        const int passed = speed < hold.least - negligible_spin ? 1 : speed > hold.most + negligible_spin ? -1 : 0;
        const int chosen = bound == 0 && may_take_up ? passed : 0;
        has_changed = has_changed || chosen != bound;
        bound = chosen;
      }
    }
    if (has_changed) take_back_released();
    return has_changed;
  }

  void take_back_released() const {
    for (int i = 0; i < joint_count_; ++i) {
      BranchScratch& link = links_[i];
      for (int index = JointHolds::anchor_count; index < link.joint.count; ++index) {
        const Hold& hold = link.joint.holds[index];
        if (link.bound[index] != 0 || hold.impulse == 0) continue;
        const Vec3 torque = hold.direction * (hold.impulse * link.sign);
        push(link, to_spatial({}, -torque));
        push(parent_of(i), to_spatial({}, torque));
        add_impulse(tree_[i].pivot, link.joint, index, -hold.impulse);
      }
    }
  }

  static void detach(BranchScratch& link) {
    const Mat3 mobility = diagonal(link.mobility);
    for (int axis = 0; axis < 3; ++axis) {
      link.response[axis] = to_spatial(mobility.columns[axis], {});
      link.response[3 + axis] = to_spatial({}, link.inverse_inertia.columns[axis]);
    }
    link.joined_velocity = link.velocity;
    link.received = {};
  }

  /// How much a hold yields to a unit of its impulse.
  static float softness_of(int index, const BranchScratch& link, const BranchScratch& parent) {
    if (index < JointHolds::anchor_count) {
      return compliance * (max_component(link.mobility) + max_component(parent.mobility));
    }
    const Vec3 direction = link.joint.holds[index].direction;
    const Mat3 &own = link.inverse_inertia, &other = parent.inverse_inertia;
    const float trace = (own.columns[0].x + own.columns[1].y + own.columns[2].z) +
                        (other.columns[0].x + other.columns[1].y + other.columns[2].z);
    return max(compliance * dot(direction, own * direction + other * direction), least_compliance * trace);
  }

  /// Folds the branch into its parent, which from now on moves as it would with the branch attached.
  void eliminate(BranchScratch& link, BranchScratch& parent) const {
    Spatial own_answers[JointHolds::max_count];
    int count = 0;
    for (int index = 0; index < link.joint.count; ++index) {
      if (link.bound[index] == 0) continue;
      const Hold& hold = link.joint.holds[index];
      const Vec3 line = hold.direction * link.sign;
      const bool is_linear = index < JointHolds::anchor_count;
      Equation& equation = link.equations[count];
      equation.hold = index;
      equation.on_body = is_linear ? to_spatial(line, cross(link.arm, line)) : to_spatial({}, line);
      equation.on_parent = is_linear ? to_spatial(-line, cross(line, link.parent_arm)) : to_spatial({}, -line);
      const auto speed_of = [&](const Spatial& body, const Spatial& held) {
        return inner(equation.on_body, body) + inner(equation.on_parent, held);
      };

      Spatial own = answer_to(equation.on_body, link.response), held = answer_to(equation.on_parent, parent.response);
      float response = speed_of(own, held);
      const float softness = max(softness_of(index, link, parent), least_compliance * response);
      float error = speed_of(link.joined_velocity, parent.joined_velocity) -
                    (link.bound[index] > 0 ? hold.least : hold.most) +
                    (pass_ == Pass::relax ? 0 : softness * hold.impulse);
      for (int earlier = 0; earlier < count; ++earlier) {
        const Equation& other = link.equations[earlier];
        const float effect = speed_of(own_answers[earlier], other.parent_answer), share = effect * other.mass;
        own = plus(own, own_answers[earlier], -share);
        held = plus(held, other.parent_answer, -share);
        response -= share * effect;
        error += effect * other.impulse;
        equation.coupling[earlier] = share;
      }
      equation.mass = softness > 0 ? 1 / (max(response, 0) + softness) : 0;
      equation.impulse = -error * equation.mass;
      equation.parent_answer = held;
      own_answers[count++] = own;
    }

    link.equation_count = count;
    for (const Equation& equation : std::span(link.equations, count)) {
      parent.joined_velocity = plus(parent.joined_velocity, equation.parent_answer, equation.impulse);
      for (int part = 0; part < 6; ++part) {
        const float reach = equation.parent_answer.parts[part] * equation.mass;
        parent.response[part] = plus(parent.response[part], equation.parent_answer, -reach);
      }
    }
  }

  static void substitute(const Pivot& pivot, BranchScratch& link, BranchScratch& parent) {
    const Spatial from_above = parent.received;
    for (int i = link.equation_count - 1; i >= 0; --i) {
      const Equation& equation = link.equations[i];
      const float impulse = equation.impulse - equation.mass * inner(equation.parent_answer, from_above);
      for (int earlier = 0; earlier < i; ++earlier)
        link.equations[earlier].impulse -= equation.coupling[earlier] * impulse;
      link.received = plus(link.received, equation.on_body, impulse);
      parent.received = plus(parent.received, equation.on_parent, impulse);
      add_impulse(pivot, link.joint, equation.hold, impulse);
    }
  }

  static void push(BranchScratch& link, const Spatial& impulse) {
    const Vec3 torque = angular_part(impulse);
    link.velocity =
        plus(link.velocity, to_spatial(linear_part(impulse) * link.mobility, link.inverse_inertia * torque), 1);
    link.torque += torque;
  }

  void write_body(std::int32_t body, const BranchScratch& link) const {
    if (rows_.solver[body].inverse_moments.w == 0) return;
    VelocityRow& velocity = rows_.velocities[body];
    if (link.damping > 0) {
      // The next substep's warm start must not repeat the damping.
      const Vec3 undamped = xyz(velocity.angular) + inverse_inertia(rows_.solver[body]) * link.torque;
      Vec4& unconstrained = rows_.unconstrained[body].angular;
      unconstrained = unconstrained + to_vec4(angular_part(link.velocity) - undamped, 0);
    }
    velocity = {to_vec4(linear_part(link.velocity), 0), to_vec4(angular_part(link.velocity), 0)};
  }

  std::span<const Branch> tree_;
  std::span<BranchScratch> links_;
  int joint_count_;
  Pass pass_;
  BodyRows& rows_;
};

}  // namespace

void solve_tree(std::span<const Branch> tree, std::span<BranchScratch> scratch, Pass pass, BodyRows& rows,
                const Substep& substep) {
  TreeSolver(tree, scratch, pass, rows).solve(substep);
}

}  // namespace sinew
