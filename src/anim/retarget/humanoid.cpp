// Names are trusted only for the limbs and the head. Rigs disagree on what to call the trunk, so that comes from the
// hierarchy: the hips are where the limbs meet, and the spine ends where the arms do.
#include "sinew/anim/humanoid.hpp"

#include <algorithm>

#include "anim/retarget/joint_name.hpp"
#include "anim/retarget/joint_tree.hpp"
#include "anim/retarget/limb_shapes.hpp"
#include "anim/retarget/roles.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace retarget {
namespace {

constexpr float most_stoop = radians(60);  // Between the legs and the trunk. More makes a quadruped.
constexpr std::size_t finger_joints = 3;

struct LimbTerms {
  Term upper, either, lower, hinge, end;
};
constexpr LimbTerms arm_terms{Term::upper_arm, Term::arm, Term::lower_arm, Term::elbow, Term::hand};
constexpr LimbTerms leg_terms{Term::upper_leg, Term::leg, Term::lower_leg, Term::knee, Term::foot};

void fill(int& joint, int found) {
  if (joint < 0) joint = found;
}

class Recogniser {
 public:
  Recogniser(const Skeleton& skeleton, Humanoid given) : skeleton_(skeleton), body_(std::move(given)) {
    for (const std::string& name : skeleton.joint_names()) names_.push_back(read_joint_name(name));
    for (const Mat3x4& matrix : bind_matrices(skeleton)) positions_.push_back(translation_of(matrix));
  }

  Result<Humanoid> run() && {
    for (int side = 0; side < 2; ++side) {
      find_limb(body_.sides[side].arm, arm_terms, side);
      find_limb(body_.sides[side].leg, leg_terms, side);
    }
    find_limbs_by_shape(skeleton_, positions_, body_);
    find_hips();
    SINEW_TRY(check_roles());
    SINEW_TRY(check_shape());
    find_trunk();
    for (int side = 0; side < 2; ++side) find_small_parts(side);
    SINEW_TRY(check_roles());
    return std::move(body_);
  }

 private:
  // The first joint of that name below `ancestor`, or the first that is marked as deforming.
  int named(Term term, int side, int ancestor = -1) const {
    int found = -1;
    for (int joint = ancestor + 1; joint < skeleton_.joint_count(); ++joint) {
      const JointName& name = names_[joint];
      if (name.term != term || name.side != side || name.auxiliary || !is_below(skeleton_, joint, ancestor)) continue;
      if (name.deforms) return joint;
      fill(found, joint);
    }
    return found;
  }

  int named_above(Term term, int joint) const {
    for (const int above : chain_to(skeleton_, -1, skeleton_.parents()[joint])) {
      if (names_[above].term == term && !names_[above].auxiliary) return above;
    }
    return -1;
  }

  int bone_above(int joint) const {
    do joint = skeleton_.parents()[joint];
    while (joint >= 0 && names_[joint].auxiliary);
    return joint;
  }

  // The child for which `score` is highest, or -1.
  template <class Score>
  int best_child(int parent, Score score) const {
    int best = -1;
    for (int joint = parent + 1; joint < skeleton_.joint_count(); ++joint) {
      if (skeleton_.parents()[joint] == parent && (best < 0 || score(joint) > score(best))) best = joint;
    }
    return best;
  }

  int farthest_child(int parent) const {
    return best_child(parent, [&](int child) { return distance(positions_[child], positions_[parent]); });
  }

  void find_limb(HumanLimb& limb, const LimbTerms& terms, int side) const {
    fill(limb.lower, find_lower(limb, terms, side));
    if (limb.lower < 0) return;
    fill(limb.upper, named_above(terms.upper, limb.lower));
    fill(limb.upper, bone_above(limb.lower));
    if (terms.end == Term::hand) fill(limb.end, find_hand(limb.lower, side));
    fill(limb.end, named(terms.end, side, limb.lower));
    fill(limb.end, named(terms.end, side));
    fill(limb.end, farthest_child(limb.lower));
  }

  int find_lower(const HumanLimb& limb, const LimbTerms& terms, int side) const {
    int upper = limb.upper, end = limb.end;
    fill(upper, named(terms.upper, side));
    int lower = named(terms.lower, side, upper);
    fill(lower, named(terms.lower, side, limb.upper));
    fill(lower, named(terms.hinge, side, upper));
    fill(end, named(terms.end, side, upper));
    if (upper >= 0) fill(lower, named(terms.either, side, upper));
    if (end >= 0) fill(lower, bone_above(end));
    fill(upper, named(terms.either, side));
    if (upper >= 0) fill(lower, farthest_child(upper));
    return lower;
  }

  // Where a rig has both a wrist and a hand, a hand that carries nothing is only the wrist's tip.
  int find_hand(int lower, int side) const {
    int hand = named(Term::hand, side, lower);
    const int wrist = named(Term::wrist, side, lower);
    if (hand < 0 || (wrist >= 0 && farthest_child(hand) < 0)) hand = wrist;
    fill(hand, named(Term::palm, side, lower));
    return hand;
  }

  void find_hips() {
    const auto& [left, right] = body_.sides;
    int fork = left.leg.upper;
    for (const int limb : {right.leg.upper, left.arm.upper, right.arm.upper}) {
      fork = common_ancestor(skeleton_, fork, limb);
    }
    fill(body_.hips, fork);
  }

  void find_trunk() {
    fill(body_.root, named_above(Term::root, body_.hips) < 0 ? skeleton_.parents()[body_.hips] : nearest_root());
    const int chest = common_ancestor(skeleton_, body_.sides[0].arm.upper, body_.sides[1].arm.upper);
    body_.spine = chain_to(skeleton_, body_.hips, chest);
    fill(body_.head, named(Term::head, no_side, chest));
    fill(body_.head, top_of_neck(chest));
    body_.neck = chain_to(skeleton_, chest, body_.head);
    if (!body_.neck.empty()) body_.neck.pop_back();
  }

  int nearest_root() const {
    int joint = skeleton_.parents()[body_.hips];
    while (names_[joint].term != Term::root) joint = skeleton_.parents()[joint];
    return joint;
  }

  // Climbs from the chest for as long as there is one way up. A face forks it.
  int top_of_neck(int chest) const {
    const Vec3 up = positions_[chest] - positions_[body_.hips];
    const auto is_neck = [&](int joint) {
      return joint >= 0 && names_[joint].side == no_side && !names_[joint].auxiliary &&
             std::ranges::none_of(body_.sides, [&](const HumanSide& side) {
               return side.arm.upper == joint || is_below(skeleton_, side.arm.upper, joint);
             });
    };
    int top = -1;
    int next = best_child(chest, [&](int child) { return is_neck(child) ? dot(positions_[child], up) : -1e30F; });
    while (is_neck(next)) {
      top = next;
      next = std::ranges::count(skeleton_.parents(), top) == 1 ? farthest_child(top) : -1;
    }
    return top;
  }

  void find_small_parts(int index) {
    HumanSide& side = body_.sides[index];
    const int above_arm = bone_above(side.arm.upper);
    if (is_below(skeleton_, above_arm, body_.spine.empty() ? body_.hips : body_.spine.back())) {
      fill(side.shoulder, above_arm);
    }
    fill(side.toes, named(Term::toes, index, side.leg.end));
    fill(side.toes, farthest_child(side.leg.end));
    constexpr Term fingers[] = {Term::thumb, Term::index, Term::middle, Term::ring, Term::little};
    for (std::size_t finger = 0; finger < side.fingers.size(); ++finger) {
      std::vector<int>& joints = side.fingers[finger];
      for (int joint = side.arm.end; joints.size() < finger_joints;) {
        joint = named(fingers[finger], index, joint);
        if (joint < 0) break;
        joints.push_back(joint);
      }
    }
  }

  template <class... Parts>
  Error no_humanoid(const Parts&... reason) const {
    return make_error(ErrorCode::mismatch, name_of(skeleton_), " is not a humanoid: ", reason...);
  }

  Result<void> check_roles() {
    const std::vector<RoleSlot> slots = role_slots(body_);
    for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
      if (*slot->joint < 0 && slot->required) return no_humanoid("no joint was found for its ", slot->name);
      for (auto other = slots.begin(); other != slot && *slot->joint >= 0; ++other) {
        if (*other->joint != *slot->joint) continue;
        return no_humanoid("\"", skeleton_.joint_names()[*slot->joint], "\" would be both its ", other->name,
                           " and its ", slot->name);
      }
    }
    return {};
  }

  Result<void> check_limb(const HumanLimb& limb) const {
    const std::string& name = skeleton_.joint_names()[limb.lower];
    if (!is_below(skeleton_, limb.upper, body_.hips) || !is_below(skeleton_, limb.lower, limb.upper) ||
        is_below(skeleton_, limb.lower, limb.end)) {
      return no_humanoid("the limb that bends at \"", name, "\" does not hang from the hips in order");
    }
    const Vec3 hinge = positions_[limb.lower];
    const float size = distance(positions_[limb.upper], hinge) * distance(hinge, positions_[limb.end]);
    if (!(size > 0) || !is_finite(size)) return no_humanoid("a bone at \"", name, "\" has no length");
    return {};
  }

  Result<void> check_shape() const {
    Vec3 trunk, legs;
    for (const HumanSide& side : body_.sides) {
      SINEW_TRY(check_limb(side.arm));
      SINEW_TRY(check_limb(side.leg));
      trunk += positions_[side.arm.upper] - positions_[side.leg.upper];
      legs += positions_[side.leg.upper] - positions_[side.leg.end];
    }
    if (body_.root >= 0 && !is_below(skeleton_, body_.hips, body_.root))
      return no_humanoid("its root is not above its hips");
    if (angle_between(trunk, legs) > most_stoop) return no_humanoid("it does not stand upright in its bind pose");
    return {};
  }

  const Skeleton& skeleton_;
  Humanoid body_;
  std::vector<JointName> names_;
  std::vector<Vec3> positions_;
};

}  // namespace
}  // namespace retarget

Result<Humanoid> find_humanoid(const Skeleton& skeleton, std::span<const JointRole> roles) {
  const StandardFloatMode mode;
  SINEW_ASSIGN(Humanoid given, retarget::assign_roles(skeleton, roles));
  return retarget::Recogniser(skeleton, std::move(given)).run();
}

}  // namespace sinew
