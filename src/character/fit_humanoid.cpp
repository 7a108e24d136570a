#include <algorithm>

#include "anim/retarget/joint_tree.hpp"
#include "character/fit_plan.hpp"

namespace sinew::fitting {
namespace {

// As fractions of the model's size.
constexpr float least_end_reach = 0.03F;  // Of a hand or a foot.
constexpr float least_prop_reach = 0.15F;
constexpr float least_appendage_reach = 0.2F;
constexpr float least_appendage_girth = 0.012F;
constexpr float least_appendage_bone = 0.15F;

constexpr std::size_t most_appendage_parts = 8;
constexpr float spine_heights[] = {0.62F, 0.28F};  // Of the chest and the belly, from the hip joints to the shoulders.
constexpr float least_spine_step = 0.15F;          // Likewise.
constexpr float least_trunk_share = 0.1F;          // Of the trunk's surface, for each of its parts.

// Feet that hang from the root go under the shins. So do the palms of a rig with several, under the one that was
// taken for the hand.
std::vector<Graft> find_grafts(const Flesh& flesh, const Humanoid& body) {
  std::vector<Graft> grafts;
  for (const HumanSide& side : body.sides) {
    for (const HumanLimb& limb : {side.arm, side.leg}) {
      if (!retarget::is_below(flesh.skeleton, limb.end, limb.lower)) {
        grafts.push_back({limb.end, limb.lower});
        continue;
      }
      const Vec3 end = flesh.at(limb.end), outward = end - flesh.at(limb.lower);
      for (int joint = 0; joint < flesh.joint_count(); ++joint) {
        const Patch& patch = flesh.patches[joint];
        if (joint == limb.end || flesh.skeleton.parents()[joint] != flesh.skeleton.parents()[limb.end]) continue;
        if (patch.area > 0 && dot(patch.center() - end, outward) > 0) grafts.push_back({joint, limb.end});
      }
    }
  }
  return grafts;
}

class HumanoidPlanner {
 public:
  HumanoidPlanner(const Flesh& flesh, const Humanoid& body)
      : flesh_(flesh), body_(body), tree_(flesh, body.hips, find_grafts(flesh, body)), roles_(flesh.joint_count()) {
    const auto& [left, right] = body.sides;
    seat_ = lerp(flesh.at(left.leg.upper), flesh.at(right.leg.upper), 0.5F);
    trunk_ = lerp(flesh.at(left.arm.upper), flesh.at(right.arm.upper), 0.5F) - seat_;
  }

  std::optional<Plan> run() && {
    roles_[body_.hips] = Role::pelvis;
    for (const HumanSide& side : body_.sides) {
      if (!add_limb(side.arm, {Role::upper_arm, Role::lower_arm, Role::hand}) ||
          !add_limb(side.leg, {Role::upper_leg, Role::lower_leg, Role::foot})) {
        return std::nullopt;
      }
    }
    for (const HumanSide& side : body_.sides) add_prop(side.arm.end);
    add_head();
    for (const float height : spine_heights) add_spine_part(height);
    const std::vector<bool> dangles = add_appendages();
    const Vec3 up = find_up(), forward = find_forward(up);

    Plan plan = make_plan(flesh_, std::move(tree_), roles_);
    for (int joint = 0; joint < flesh_.joint_count(); ++joint) {
      if (dangles[joint] && plan.parts[plan.moving[joint]].role != Role::other) plan.covering[joint] = -1;
    }
    for (const HumanSide& side : body_.sides) {
      for (const HumanLimb& limb : {side.arm, side.leg}) {
        plan.parts[plan.moving[limb.upper]].tip = flesh_.at(limb.lower);
        plan.parts[plan.moving[limb.lower]].tip = flesh_.at(limb.end);
      }
    }
    plan.up = up;
    plan.forward = plan.belly = forward;
    return plan;
  }

 private:
  bool add_limb(const HumanLimb& limb, const std::array<Role, 3>& roles) {
    if (tree_.carried[limb.lower].area == 0) return false;
    roles_[limb.upper] = roles[0];
    roles_[limb.lower] = roles[1];
    const Patch& end = tree_.carried[limb.end];
    if (end.area > 0 && end.reach(flesh_.at(limb.end)) >= least_end_reach * flesh_.size) roles_[limb.end] = roles[2];
    return true;
  }

  // Clips move a sword or a shield about in the hand, by more than a shape of the hand's could cover.
  void add_prop(int hand) {
    for (const int joint : tree_.order) {
      const Patch& patch = flesh_.patches[joint];
      if (tree_.parents[joint] != hand || patch.area == 0) continue;
      if (patch.reach(flesh_.at(joint)) >= least_prop_reach * flesh_.size) roles_[joint] = Role::prop;
    }
  }

  // The last joint of the neck that carries most of what is above the shoulders.
  void add_head() {
    std::vector<int> chain = body_.neck;
    if (body_.head >= 0) chain.push_back(body_.head);
    for (auto joint = chain.rbegin(); joint != chain.rend(); ++joint) {
      if (roles_[*joint] || tree_.parents[*joint] < 0) continue;
      if (tree_.carried[*joint].area <= tree_.carried[chain[0]].area / 2) continue;
      roles_[*joint] = Role::head;
      return;
    }
  }

  float height_of(int joint) const { return dot(flesh_.at(joint) - seat_, trunk_) / length_squared(trunk_); }

  // A trunk that one joint carries whole must stay whole, or the arms would leave it.
  bool shares_trunk_fairly() const {
    std::vector<int> owners(flesh_.joint_count());
    std::vector<float> areas(flesh_.joint_count());
    for (const int joint : tree_.order) {
      owners[joint] = roles_[joint] ? joint : owners[tree_.parents[joint]];
      areas[owners[joint]] += flesh_.patches[joint].area;
    }
    float trunk = areas[body_.hips];
    for (const int joint : body_.spine) trunk += roles_[joint] ? areas[joint] : 0;
    const auto is_fair = [&](int joint) { return !roles_[joint] || areas[joint] >= least_trunk_share * trunk; };
    return is_fair(body_.hips) && std::ranges::all_of(body_.spine, is_fair);
  }

  void add_spine_part(float wanted_height) {
    std::vector<int> joints = body_.spine;
    std::ranges::stable_sort(joints, {}, [&](int joint) { return abs(height_of(joint) - wanted_height); });
    for (const int joint : joints) {
      const float height = height_of(joint);
      const auto is_near = [&](int other) {
        return roles_[other] && abs(height_of(other) - height) < least_spine_step;
      };
      if (height < 0 || height > 1 - least_spine_step || std::ranges::any_of(joints, is_near)) continue;
      roles_[joint] = Role::spine;
      if (shares_trunk_fairly()) return;
      roles_[joint].reset();
    }
  }

  // Long chains from the trunk or the head. Solid ones, like a tail, get parts; cloth and hair get no shape at all.
  std::vector<bool> add_appendages() {
    std::vector<bool> leads_to_part(flesh_.joint_count());
    for (auto joint = tree_.order.rbegin(); *joint != tree_.top; ++joint) {
      if (roles_[*joint] || leads_to_part[*joint]) leads_to_part[*joint] = leads_to_part[tree_.parents[*joint]] = true;
    }
    std::vector<bool> dangles(flesh_.joint_count()), is_solid(flesh_.joint_count());
    std::vector<Role> hosts(flesh_.joint_count(), Role::pelvis);
    for (const int joint : std::span(tree_.order).subspan(1)) {
      const int parent = tree_.parents[joint];
      const Role host = hosts[joint] = roles_[joint].value_or(hosts[parent]);
      const Patch& carried = tree_.carried[joint];
      const bool starts = leads_to_part[parent] && !leads_to_part[joint] &&
                          (host == Role::pelvis || host == Role::spine || host == Role::head) &&
                          flesh_.patches[joint].area < 0.8F * carried.area && has_long_chain(joint) &&
                          carried.reach(flesh_.at(joint)) >= least_appendage_reach * flesh_.size;
      dangles[joint] = dangles[parent] || starts;
      is_solid[joint] = is_solid[parent] || (starts && carried.girth() >= least_appendage_girth * flesh_.size);
    }
    std::vector<int> picked;
    float least_length = least_appendage_bone * flesh_.size;
    do {
      picked = pick_long_bones(flesh_, tree_, is_solid, least_length);
      least_length *= 1.25F;
    } while (picked.size() > most_appendage_parts);
    for (const int joint : picked) roles_[joint] = Role::other;
    return dangles;
  }

  // Which a face does not have, however large the head.
  bool has_long_chain(int first) const {
    return std::ranges::any_of(tree_.order, [&](int joint) {
      return distance(flesh_.at(joint), flesh_.at(first)) >= least_appendage_reach / 2 * flesh_.size &&
             flesh_.patches[joint].area > 0 && retarget::is_below(flesh_.skeleton, joint, first);
    });
  }

  Vec3 find_up() const {
    const auto& [left, right] = body_.sides;
    return normalize(seat_ + trunk_ - lerp(flesh_.at(left.leg.end), flesh_.at(right.leg.end), 0.5F), y_axis);
  }

  // Toes and knees point ahead. The sides' names count for least, since a mirrored model has them the wrong way round.
  Vec3 find_forward(Vec3 up) const {
    const auto& [left, right] = body_.sides;
    const Vec3 leftward =
        flesh_.at(left.leg.upper) - flesh_.at(right.leg.upper) + flesh_.at(left.arm.upper) - flesh_.at(right.arm.upper);
    const Vec3 named = normalize(cross(leftward, up), perpendicular(up));
    float votes = 0.005F * flesh_.size;
    for (const HumanSide& side : body_.sides) {
      const Vec3 ankle = flesh_.at(side.leg.end);
      const Patch& foot = tree_.carried[side.leg.end];
      if (foot.area > 0) votes += dot(center_of(foot.bounds) - ankle, named);
      votes += dot(flesh_.at(side.leg.lower) - lerp(flesh_.at(side.leg.upper), ankle, 0.5F), named) / 4;
    }
    return votes < 0 ? -named : named;
  }

  const Flesh& flesh_;
  const Humanoid& body_;
  BodyTree tree_;
  std::vector<std::optional<Role>> roles_;
  Vec3 seat_;   // Between the hip joints.
  Vec3 trunk_;  // From there to between the shoulders.
};

}  // namespace

std::optional<Plan> plan_humanoid(const Flesh& flesh, const Humanoid& body) {
  return HumanoidPlanner(flesh, body).run();
}

}  // namespace sinew::fitting
