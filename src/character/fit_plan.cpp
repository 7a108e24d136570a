#include "character/fit_plan.hpp"

#include "anim/retarget/joint_name.hpp"

namespace sinew::fitting {
namespace {

// As fractions of the model's size.
constexpr float usual_least_length = 0.075F;
constexpr float shortest_least_length = 0.04F;
constexpr float least_girth = 0.004F;

constexpr std::size_t fewest_wanted_parts = 11;
constexpr std::size_t most_creature_parts = 32;
constexpr float least_area_per_squared_length = 0.25F;

retarget::JointName name_of(const Flesh& flesh, int joint) {
  return retarget::read_joint_name(flesh.skeleton.joint_names()[joint]);
}

// A twist joint beside the next bone, whatever its name: it begins within its parent's bone, and ends there too.
std::vector<bool> find_side_bones(const Flesh& flesh, const BodyTree& tree) {
  std::vector<int> heirs(flesh.joint_count(), -1);
  const auto reach = [&](int joint) { return tree.carried[joint].reach(flesh.at(tree.parents[joint])); };
  for (const int joint : tree.order) {
    if (joint == tree.top || tree.carried[joint].area == 0) continue;
    int& heir = heirs[tree.parents[joint]];
    if (heir < 0 || reach(joint) > reach(heir)) heir = joint;
  }
  std::vector<bool> is_side_bone(flesh.joint_count());
  for (const int joint : tree.order) {
    if (joint == tree.top || tree.carried[joint].area == 0 || heirs[joint] >= 0) continue;
    const int parent = tree.parents[joint];
    const Vec3 bone = flesh.at(heirs[parent]) - flesh.at(parent);
    const auto is_on_bone = [&](Vec3 point) {
      const Vec3 offset = point - flesh.at(parent);
      const float along = dot(offset, bone) / length_squared(bone);
      return along > -0.1F && along < 1.1F && distance(offset, bone * along) < 0.2F * length(bone);
    };
    is_side_bone[joint] =
        heirs[parent] != joint && is_on_bone(flesh.at(joint)) && is_on_bone(tree.carried[joint].center());
  }
  return is_side_bone;
}

void find_facing(const Flesh& flesh, Plan& plan) {
  for (const int joint : plan.tree.order) {
    const retarget::JointName name = name_of(flesh, joint);
    if (name.term != retarget::Term::head || name.auxiliary) continue;
    const Vec3 ahead = flesh.at(joint) - flesh.whole.center();
    if (max(abs(ahead.x), abs(ahead.z)) < 0.1F * flesh.size) break;
    plan.forward = normalize(abs(ahead.x) > abs(ahead.z) ? x_axis * ahead.x : z_axis * ahead.z);
    break;
  }
  const Vec3 extents = half_extents_of(flesh.whole.bounds);
  plan.belly = extents.y > 1.5F * abs(dot(extents, plan.forward)) ? plan.forward : -y_axis;
}

}  // namespace

std::vector<int> pick_long_bones(const Flesh& flesh, const BodyTree& tree, const std::vector<bool>& allowed,
                                 float least_length) {
  const std::vector<bool> is_side_bone = find_side_bones(flesh, tree);
  std::vector<Patch> gathered = flesh.patches;
  std::vector<std::optional<Vec3>> next_part(flesh.joint_count());  // The farthest of those picked just below.
  std::vector<int> picked;
  for (auto next = tree.order.rbegin(); *next != tree.top; ++next) {
    const int joint = *next, parent = tree.parents[joint];
    const Vec3 origin = flesh.at(joint);
    const Patch& patch = gathered[joint];
    // A quadruped's thigh carries only a flat piece of its flank, and yet the knee needs it.
    const bool is_worth_a_part =
        next_part[joint] ? patch.area > 0 && distance(origin, *next_part[joint]) >= least_length
                         : patch.area >= least_area_per_squared_length * square(least_length) &&
                               patch.reach(origin) >= least_length && patch.girth() >= least_girth * flesh.size;
    const bool is_picked =
        allowed[joint] && is_worth_a_part && !is_side_bone[joint] && !name_of(flesh, joint).auxiliary;
    if (is_picked) picked.push_back(joint);
    if (!is_picked) gathered[parent].add(patch);
    const std::optional<Vec3> end = is_picked ? origin : next_part[joint];
    std::optional<Vec3>& farthest = next_part[parent];
    if (end && (!farthest || distance(flesh.at(parent), *end) > distance(flesh.at(parent), *farthest))) farthest = end;
  }
  return picked;
}

Plan make_plan(const Flesh& flesh, BodyTree tree, std::span<const std::optional<Role>> roles) {
  std::vector<PlannedPart> parts;
  std::vector<int> moving(flesh.joint_count(), -1);
  std::vector<float> heaviest_child;
  for (const int joint : tree.order) {
    const int above = joint == tree.top ? -1 : moving[tree.parents[joint]];
    moving[joint] = roles[joint] ? static_cast<int>(parts.size()) : above;
    if (!roles[joint]) continue;
    const Patch& carried = tree.carried[joint];
    const Vec3 origin = flesh.at(joint);
    parts.push_back({joint, above, *roles[joint], carried.area > 0 ? lerp(origin, carried.center(), 2) : origin});
    heaviest_child.push_back(-1);
    if (above < 0 || carried.area <= heaviest_child[above]) continue;
    heaviest_child[above] = carried.area;
    parts[above].tip = origin;
  }
  return {std::move(tree), std::move(parts), moving, moving};
}

Plan plan_creature(const Flesh& flesh) {
  BodyTree tree(flesh, find_top(flesh));
  const std::vector<bool> allowed(flesh.joint_count(), true);
  float least_length = usual_least_length;
  const auto pick = [&] { return pick_long_bones(flesh, tree, allowed, least_length * flesh.size); };
  std::vector<int> picked = pick();
  while (picked.size() + 1 < fewest_wanted_parts && least_length > shortest_least_length) {
    least_length *= 0.85F;
    picked = pick();
  }
  while (picked.size() + 1 > most_creature_parts) {
    least_length *= 1.15F;
    picked = pick();
  }
  std::vector<std::optional<Role>> roles(flesh.joint_count());
  roles[tree.top] = Role::other;
  for (const int joint : picked) roles[joint] = Role::other;
  Plan plan = make_plan(flesh, std::move(tree), roles);
  find_facing(flesh, plan);
  return plan;
}

}  // namespace sinew::fitting
