// Limbs and fingers are aligned bone by bone, because their bind poses are a convention. The trunk, the head and the
// feet are not: their joints lie differently in each mesh, and it is the meshes that stand straight and flat.
#include "anim/retarget/body_links.hpp"

#include <algorithm>

namespace sinew::retarget {
namespace {

constexpr int index_finger = 1, middle_finger = 2, ring_finger = 3;

// For each joint, where the middle of its bone lies along the chain, from 0 to 1.
std::vector<float> places_along(const Figure& figure, std::span<const int> chain, Vec3 end) {
  std::vector<float> places;
  float total = 0;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const float size = distance(figure.at(chain[i]), i + 1 < chain.size() ? figure.at(chain[i + 1]) : end);
    places.push_back(total + size / 2);
    total += size;
  }
  for (float& place : places) place = total > 0 ? place / total : 0.5F;
  return places;
}

Vec3 between_shoulders(const Figure& figure) {
  const auto& [left, right] = figure.body().sides;
  return lerp(figure.at(left.arm.upper), figure.at(right.arm.upper), 0.5F);
}

class Linker {
 public:
  Linker(const Figure& source, const Figure& target)
      : source_(source), target_(target), links_(target.skeleton().joint_count()) {}

  std::vector<Link> run() && {
    link_trunk(source_.body(), target_.body());
    for (int side = 0; side < 2; ++side) link_side(source_.body().sides[side], target_.body().sides[side]);
    return std::move(links_);
  }

 private:
  struct Chain {
    std::span<const int> joints;
    Vec3 end;
  };

  void link(int from, int to, Quat alignment = {}) {
    if (from >= 0 && to >= 0) links_[to] = {.source = from, .alignment = alignment};
  }

  // `inherited`, and then the least turn that makes the bones parallel.
  Quat align(int from, int from_tip, int to, int to_tip, Quat inherited) const {
    return rotation_between(rotate(inherited, target_.bone(to, to_tip)), source_.bone(from, from_tip)) * inherited;
  }

  // Spreads the bend of one chain over another. `before` and `after` are the source's joints at its two ends.
  void link_chain(const Chain& from, const Chain& to, int before, int after) {
    std::vector<int> joints{before};
    std::vector<float> places{0};
    joints.insert(joints.end(), from.joints.begin(), from.joints.end());
    for (const float place : places_along(source_, from.joints, from.end)) places.push_back(place);
    joints.push_back(after);
    places.push_back(1);

    const std::vector<float> wanted = places_along(target_, to.joints, to.end);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (from.joints.size() == to.joints.size()) {
        link(from.joints[i], to.joints[i]);
        continue;
      }
      std::size_t next = 1;
      while (next + 1 < places.size() && places[next] < wanted[i]) ++next;
      const float gap = places[next] - places[next - 1];
      links_[to.joints[i]] = {joints[next - 1], joints[next], gap > 0 ? (wanted[i] - places[next - 1]) / gap : 0};
    }
  }

  void link_trunk(const Humanoid& from, const Humanoid& to) {
    const int chest = from.spine.empty() ? from.hips : from.spine.back();
    link(from.root, to.root);
    link(from.hips, to.hips);
    link_chain({from.spine, between_shoulders(source_)}, {to.spine, between_shoulders(target_)}, from.hips, chest);
    if (!to.spine.empty()) link(chest, to.spine.back());
    if (from.head < 0 || to.head < 0) return;
    link_chain({from.neck, source_.at(from.head)}, {to.neck, target_.at(to.head)}, chest, from.head);
    link(from.head, to.head);
  }

  // Returns the alignment of the lower bone.
  Quat link_limb(const HumanLimb& from, const HumanLimb& to) {
    const Quat upper = align(from.upper, from.lower, to.upper, to.lower, {});
    const Quat lower = align(from.lower, from.end, to.lower, to.end, upper);
    links_[to.upper] = {.source = from.upper, .alignment = upper, .source_tip = from.lower, .target_tip = to.lower};
    links_[to.lower] = {.source = from.lower, .alignment = lower, .source_tip = from.end, .target_tip = to.end};
    return lower;
  }

  // The knuckles show which way a hand points, and which way its palm faces.
  Quat align_hand(const HumanSide& from, const HumanSide& to, Quat forearm) const {
    for (const int finger : {index_finger, middle_finger, ring_finger}) {
      if (from.fingers[finger].empty() || to.fingers[finger].empty()) return forearm;
    }
    const Vec3 along = normalize(source_.bone(from.arm.end, from.fingers[middle_finger][0]));
    const Quat pointed =
        align(from.arm.end, from.fingers[middle_finger][0], to.arm.end, to.fingers[middle_finger][0], forearm);
    const Vec3 wanted = source_.bone(from.fingers[index_finger][0], from.fingers[ring_finger][0]);
    const Vec3 across = rotate(pointed, target_.bone(to.fingers[index_finger][0], to.fingers[ring_finger][0]));
    const float roll = atan2(dot(cross(across, wanted), along), dot(cross(across, along), cross(wanted, along)));
    return from_rotation_vector(along * roll) * pointed;
  }

  // A lone joint is no finger: motion capture has such stubs, and fills them with noise.
  void link_finger(std::span<const int> from, std::span<const int> to, Quat alignment) {
    const std::size_t count = from.size() < 2 ? 0 : std::min(from.size(), to.size());
    for (std::size_t i = 0; i < count; ++i) {
      if (i + 1 < count) alignment = align(from[i], from[i + 1], to[i], to[i + 1], alignment);
      link(from[i], to[i], alignment);
    }
  }

  void link_side(const HumanSide& from, const HumanSide& to) {
    link_limb(from.leg, to.leg);
    link(from.leg.end, to.leg.end);
    link(from.toes >= 0 ? from.toes : from.leg.end, to.toes);
    link(from.shoulder, to.shoulder);
    const Quat hand = align_hand(from, to, link_limb(from.arm, to.arm));
    link(from.arm.end, to.arm.end, hand);
    for (std::size_t i = 0; i < to.fingers.size(); ++i) link_finger(from.fingers[i], to.fingers[i], hand);
  }

  const Figure& source_;
  const Figure& target_;
  std::vector<Link> links_;
};

}  // namespace

std::vector<Link> link_bodies(const Figure& source, const Figure& target) { return Linker(source, target).run(); }

}  // namespace sinew::retarget
