#include "character/ragdoll_rig.hpp"

#include <limits>

#include "anim/pose_kernels.hpp"
#include "asset/ragdoll_codec.hpp"
#include "core/errors.hpp"
#include "geometry/inertia.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {
namespace {

/// Of the height of the pelvis.
constexpr float low_share = 1.F / 3;

/// The least radius of gyration of a part about any axis, as a share of the ragdoll's size.
constexpr float least_gyration = 0.09F;

Quat mirrored(Quat q) { return {q.x, -q.y, -q.z, q.w}; }
AngleRange reversed(AngleRange range) { return {-range.high, -range.low}; }

void match_joints(RagdollRig& rig) {
  const Skeleton& skeleton = *rig.skeleton;
  const std::span<const std::int16_t> parents = skeleton.parents();
  rig.carriers.assign(parents.size(), -1);
  for (const RagdollPart& part : rig.description->parts) {
    const int index = static_cast<int>(rig.parts.size());
    rig.parts.push_back({.joint = *skeleton.find_joint(part.joint), .parent = part.parent, .link = part.link});
    for (Quat* axes : {&rig.parts.back().link.axes, &rig.parts.back().link.parent_axes}) *axes = normalize(*axes);
    rig.carriers[rig.parts.back().joint] = index;
    for (const std::string& follower : part.followers) rig.carriers[*skeleton.find_joint(follower)] = index;
  }

  std::vector<bool> is_in_chain(parents.size());
  for (int joint = skeleton.joint_count() - 1; joint >= 0; --joint) {
    if (rig.carriers[joint] >= 0) is_in_chain[joint] = true;
    if (is_in_chain[joint] && parents[joint] >= 0) is_in_chain[parents[joint]] = true;
  }
  std::vector<int> places(parents.size(), -1);
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    const int parent = parents[joint], part = rig.carriers[joint];
    if (part < 0 && parent >= 0) rig.carriers[joint] = rig.carriers[parent];
    if (!is_in_chain[joint]) continue;
    places[joint] = static_cast<int>(rig.chain.size());
    if (part >= 0 && rig.parts[part].joint == joint) rig.parts[part].placed = rig.placed_count;
    rig.chain.push_back({joint, parent >= 0 ? places[parent] : -1, part, part >= 0 ? rig.placed_count++ : -1});
  }
}

// A hand or a foot that spins as easily as its shape would is turned far past its limits by a blow.
void steady_parts(RagdollRig& rig) {
  for (RigPart& part : rig.parts) {
    const float lack = square(least_gyration * rig.size) - min_component(principal_axes(part.spread).moments);
    for (int axis = 0; axis < 3; ++axis) part.spread.columns[axis][axis] += max(lack, 0);
  }
}

void weigh_limbs(RagdollRig& rig, std::span<const Mat3x4> model) {
  for (int index = 0; index < std::ssize(rig.parts); ++index) {
    const RigPart& part = rig.parts[index];
    const Vec3 center = transform_point(to_rigid_transform(model[part.joint]), part.center);
    const Vec3* columns = part.spread.columns;
    const float spread = (columns[0].x + columns[1].y + columns[2].z) / 3;
    for (int limb = index; limb >= 0; limb = rig.parts[limb].parent) {
      RigPart& above = rig.parts[limb];
      const float arm = distance(center, translation_of(model[above.joint]));
      above.limb_mass += part.mass;
      above.limb_moment += part.mass * sqrt(square(arm) + spread);
      above.limb_inertia += part.mass * (square(arm) + spread);
    }
  }
}

Result<void> weigh_parts(RagdollRig& rig) {
  const std::vector<RagdollPart>& described = rig.description->parts;
  std::vector<Mat3x4> model(rig.skeleton->joint_count());
  kernel::local_to_model(*rig.skeleton, rig.skeleton->bind_pose(), model.data());
  float all_shares = 0;
  for (const RagdollPart& part : described) all_shares += part.mass_share;

  const Vec3 start = translation_of(model[rig.parts[0].joint]);
  Aabb box{start, start};
  std::vector<float> lowest(described.size(), std::numeric_limits<float>::max());
  for (int index = 0; index < std::ssize(described); ++index) {
    RigPart& part = rig.parts[index];
    const RigidTransform place = to_rigid_transform(model[part.joint]);
    MassProperties solid;
    for (const RagdollShape& shape : described[index].shapes) {
      const RigidTransform offset{shape.offset.position, normalize(shape.offset.rotation)};
      SINEW_ASSIGN(const MassProperties own, mass_properties(shape.shape, 1));
      solid = combine(solid, own, offset);
      const Aabb bounds = bounds_of(shape.shape, place * offset);
      box = merge(box, bounds);
      lowest[index] = min(lowest[index], bounds.lower.y);
    }
    part.mass = described[index].mass_share / all_shares;
    part.center = solid.center;
    part.spread = solid.inertia * (1 / solid.mass);
    if (index == 0 || part.mass > rig.parts[rig.trunk].mass) {
      rig.trunk = index;
      rig.belly = rotate(inverse(place.rotation), rig.description->belly);
    }
  }
  rig.size = max_component(box.upper - box.lower);
  steady_parts(rig);
  weigh_limbs(rig, model);
  for (int index = 1; index < std::ssize(described); ++index) {
    rig.parts[index].is_low = lowest[index] < lerp(box.lower.y, start.y, low_share);
  }
  return {};
}

void list_ignored_pairs(RagdollRig& rig) {
  const auto ignore = [&rig](int a, int b) {
    rig.parts[a].passes_through.ignored[b / 64] |= std::uint64_t{1} << b % 64;
    rig.parts[b].passes_through.ignored[a / 64] |= std::uint64_t{1} << a % 64;
  };
  for (const auto& [a, b] : rig.description->ignored_pairs) ignore(a, b);
  for (int part = 1; part < std::ssize(rig.parts); ++part) ignore(part, rig.parts[part].parent);
}

}  // namespace

Result<std::shared_ptr<const RagdollRig>> RagdollRig::create(std::shared_ptr<const RagdollDescription> description,
                                                             std::shared_ptr<const Skeleton> skeleton) {
  SINEW_TRY(validate(*description, *skeleton));
  RagdollRig rig{std::move(description), std::move(skeleton)};
  match_joints(rig);
  SINEW_TRY(weigh_parts(rig));
  list_ignored_pairs(rig);
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  write_ragdoll_description(*rig.description, writer);
  rig.content_hash = hash_bytes(bytes);
  return std::make_shared<const RagdollRig>(std::move(rig));
}

Vec3 scaled_by(Vec3 point, float scale) { return point * Vec3{scale, abs(scale), abs(scale)}; }

RagdollJoint scaled_by(const RagdollJoint& link, float scale) {
  if (scale > 0) return link;
  return {mirrored(link.axes), mirrored(link.parent_axes), link.twist, reversed(link.swing_y), reversed(link.swing_z)};
}

Result<RagdollShape> scaled_by(const RagdollShape& shape, float scale) {
  if (scale == 1) return shape;
  const RigidTransform offset{scaled_by(shape.offset.position, scale),
                              scale > 0 ? shape.offset.rotation : mirrored(shape.offset.rotation)};
  const ConvexHull* hull = shape.shape.hull();
  if (scale > 0 || hull == nullptr) {
    SINEW_ASSIGN(Shape sized, scaled(shape.shape, Vec3{1, 1, 1} * abs(scale)));
    return RagdollShape{std::move(sized), offset};
  }
  std::vector<Vec3> points(hull->vertices().begin(), hull->vertices().end());
  for (Vec3& point : points) point = scaled_by(point, scale);
  SINEW_ASSIGN(Shape image, ConvexHull::create(points, {max_hull_vertices}));
  return RagdollShape{std::move(image), offset};
}

}  // namespace sinew
