#include "anim/retarget/plan.hpp"

#include <algorithm>
#include <map>

#include "anim/retarget/joint_tree.hpp"
#include "anim/retarget/roles.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/masks.hpp"

namespace sinew {
namespace retarget {
namespace {

// The joint of the source that has the same name, under a parent of the same name; or -1.
int namesake(const Skeleton& source, const Skeleton& target, int joint) {
  const int found = source.find_joint(target.joint_names()[joint]).value_or(-1);
  if (found < 0) return -1;
  const int above = target.parents()[joint], source_above = source.parents()[found];
  if (above < 0 || source_above < 0) return -1;
  return source.joint_names()[source_above] == target.joint_names()[above] ? found : -1;
}

// Calls `visit` with the two lengths of each bone that the skeletons share.
template <class Visit>
void for_shared_bones(const Skeleton& source, const Skeleton& target, Visit visit) {
  const std::vector<Mat3x4> from = bind_matrices(source), to = bind_matrices(target);
  for (int joint = 0; joint < target.joint_count(); ++joint) {
    const int other = namesake(source, target, joint);
    if (other < 0) continue;
    visit(distance(translation_of(from[other]), translation_of(from[source.parents()[other]])),
          distance(translation_of(to[joint]), translation_of(to[target.parents()[joint]])));
  }
}

// If the map pairs joints with the parts of a body that is known, it says what those joints are.
std::vector<JointRole> roles_through_pairs(Humanoid known, const Skeleton& skeleton, std::span<const JointPair> pairs,
                                           std::string JointPair::*here, std::string JointPair::*there) {
  std::vector<JointRole> roles;
  for (const RoleSlot& slot : role_slots(known)) {
    if (*slot.joint < 0) continue;
    const auto pair = std::ranges::find(pairs, skeleton.joint_names()[*slot.joint], here);
    if (pair != pairs.end() && !((*pair).*there).empty()) roles.push_back({slot.name, (*pair).*there});
  }
  return roles;
}

class Planner {
 public:
  explicit Planner(RetargetPlan& plan)
      : plan_(plan),
        map_(plan.def.map),
        source_(*plan.source),
        target_(*plan.target),
        source_bind_(bind_matrices(source_)),
        target_bind_(bind_matrices(target_)) {}

  Result<void> run() {
    SINEW_TRY(read_map());
    const bool roles_given = !map_.source_roles.empty() || !map_.target_roles.empty();
    const bool needs_body = plan_.def.lock_feet || roles_given;
    const Result<void> fit = check_names();
    if (needs_body || !fit || differ_in_proportions(source_, target_)) {
      Result<void> matched = match_bodies();
      if (!matched && needs_body) return matched;
      if (!matched && !fit && pairs_.empty()) {
        return make_error(ErrorCode::mismatch, fit.error().message, ", and ", matched.error().message,
                          ". Name the joints in a map.");
      }
    }
    plan_.sources.assign(target_.joint_count(), -1);
    if (plan_.body) {
      plan_with_body();
    } else {
      plan_by_name();
    }
    return {};
  }

 private:
  // An error begins with the place in the map, as its file spells that.
  static Result<int> joint_in_map(const Skeleton& skeleton, std::string_view name, std::string_view part,
                                  std::string_view key) {
    Result<int> joint = joint_named(skeleton, name);
    if (joint) return joint;
    return with_context(concatenate(part, ".", key), joint.error());
  }

  Result<void> read_map() {
    for (const auto& [role, joint] : map_.source_roles) SINEW_TRY(joint_in_map(source_, joint, "source", role));
    for (const auto& [role, joint] : map_.target_roles) SINEW_TRY(joint_in_map(target_, joint, "target", role));
    for (const JointPair& pair : map_.joints) {
      SINEW_ASSIGN(const int to, joint_in_map(target_, pair.target, "joints", pair.target));
      pairs_[to] = -1;
      if (pair.source.empty()) continue;
      SINEW_ASSIGN(pairs_[to], joint_in_map(source_, pair.source, "joints", pair.target));
    }
    return {};
  }

  Result<void> check_names() const {
    const auto missing = std::ranges::count_if(source_.joint_names(),
                                               [&](const std::string& name) { return !target_.find_joint(name); });
    if (missing * 2 <= source_.joint_count()) return {};
    return make_error(ErrorCode::mismatch, name_of(target_), " lacks ", missing, " of the ", source_.joint_count(),
                      " joints of ", name_of(source_));
  }

  Result<void> match_bodies() {
    Result<Humanoid> from = find_humanoid(source_, map_.source_roles), to = find_humanoid(target_, map_.target_roles);
    if (from && !to && map_.target_roles.empty()) {
      to = find_humanoid(target_,
                         roles_through_pairs(*from, source_, map_.joints, &JointPair::source, &JointPair::target));
    } else if (to && !from && map_.source_roles.empty()) {
      from = find_humanoid(source_,
                           roles_through_pairs(*to, target_, map_.joints, &JointPair::target, &JointPair::source));
    }
    if (!from) return from.error();
    if (!to) return to.error();
    plan_.body.emplace(Figure(plan_.source, *std::move(from)), Figure(plan_.target, *std::move(to)));
    return {};
  }

  // A joint with a part of the body below it keeps its bind transform, on which the body's measures rest.
  void plan_with_body() {
    std::vector<Link>& links = plan_.body->links;
    plan_.scale = plan_.body->scale;
    std::vector<bool> in_body(links.size());
    for (int joint = target_.joint_count() - 1; joint >= 0; --joint) {
      if (links[joint].source >= 0) in_body[joint] = true;
      if (in_body[joint] && target_.parents()[joint] >= 0) in_body[target_.parents()[joint]] = true;
    }
    for (int joint = 0; joint < target_.joint_count(); ++joint) {
      if (!in_body[joint]) {
        plan_copy(joint, namesake(source_, target_, joint));
        continue;
      }
      const auto pair = pairs_.find(joint);
      if (pair != pairs_.end() && pair->second != links[joint].source) {
        links[joint] = {.source = pair->second, .alignment = links[joint].alignment};
      }
      plan_.sources[joint] = links[joint].source;
    }
  }

  void plan_by_name() {
    float from = 0, to = 0;
    for_shared_bones(source_, target_, [&](float source_length, float target_length) {
      from += source_length;
      to += target_length;
    });
    if (from == 0) {
      from = extent(source_bind_);
      to = extent(target_bind_);
    }
    if (from > 0 && to > 0) plan_.scale = to / from;
    for (int joint = 0; joint < target_.joint_count(); ++joint) {
      plan_copy(joint, source_.find_joint(target_.joint_names()[joint]).value_or(-1));
    }
  }

  static float extent(std::span<const Mat3x4> joints) {
    float most = 0;
    for (const Mat3x4& joint : joints) most = max(most, distance(translation_of(joint), translation_of(joints[0])));
    return most;
  }

  // Joints of one name are of one rig, and so have the same axes. Others need theirs changed.
  void plan_copy(int to, int by_name) {
    const auto pair = pairs_.find(to);
    const int from = plan_.sources[to] = pair == pairs_.end() ? by_name : pair->second;
    if (from < 0) return;
    JointCopy copy{from, to, source_.bind_pose().joint(from), target_.bind_pose().joint(to)};
    if (from != by_name) {
      const Quat axes =
          inverse(to_rigid_transform(target_bind_[to]).rotation) * to_rigid_transform(source_bind_[from]).rotation;
      copy.before = copy.target_bind.rotation * axes * inverse(copy.source_bind.rotation);
      copy.after = inverse(axes);
    }
    const int source_above = source_.parents()[from], above = target_.parents()[to];
    const Mat3 outer = source_above < 0 ? Mat3{} : to_mat3(source_bind_[source_above]);
    copy.travel = (above < 0 ? Mat3{} : inverse(to_mat3(target_bind_[above]))) * outer * plan_.scale;
    plan_.copies.push_back(copy);
  }

  RetargetPlan& plan_;
  const RetargetMap& map_;
  const Skeleton& source_;
  const Skeleton& target_;
  std::vector<Mat3x4> source_bind_;
  std::vector<Mat3x4> target_bind_;
  std::map<int, int> pairs_;  // From the target's joint to the source's, or -1.
};

}  // namespace
}  // namespace retarget

Result<RetargetPlan> RetargetPlan::create(std::shared_ptr<const Skeleton> source,
                                          std::shared_ptr<const Skeleton> target, const RetargetDef& def) {
  RetargetPlan plan{std::move(source), std::move(target), def};
  SINEW_TRY(retarget::Planner(plan).run());
  for (int side = 0; def.lock_feet && side < 2; ++side) plan.treads.emplace_back(plan.body->target, side, def.meshes);
  plan.def.meshes.clear();
  return plan;
}

bool differ_in_proportions(const Skeleton& source, const Skeleton& target) {
  const StandardFloatMode mode;
  float longest = 0, worst = 0;
  retarget::for_shared_bones(source, target, [&](float from, float to) {
    longest = max(longest, to);
    worst = max(worst, abs(from - to) - 0.005F * to);
  });
  return worst > 1e-5F * longest;  // Bones of no length differ by rounding.
}

}  // namespace sinew
