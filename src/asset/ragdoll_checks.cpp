#include "asset/ragdoll_checks.hpp"

#include <set>
#include <string_view>

#include "core/errors.hpp"
#include "core/nearest_names.hpp"

namespace sinew {
namespace {

constexpr float min_ragdoll_mass = 1e-3F;
constexpr float max_ragdoll_mass = 1e9F;
constexpr float max_mass_share = 1e6F;

template <class... Parts>
Error ragdoll_fault(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

bool is_near_one(float squared_length) { return abs(squared_length - 1) <= 1e-3F; }

Result<void> check_angles(std::string_view name, AngleRange range, int most_degrees, bool must_include_zero) {
  const float most = radians(static_cast<float>(most_degrees));
  if (!(abs(range.low) <= most && abs(range.high) <= most)) {
    return ragdoll_fault("its ", name, " must stay within ", most_degrees, " degrees of zero");
  }
  if (range.low > range.high) return ragdoll_fault("the low end of its ", name, " is above the high end");
  if (must_include_zero && (range.low > 0 || range.high < 0)) return ragdoll_fault("its ", name, " must include zero");
  return {};
}

Result<void> check_ragdoll_joint(const RagdollJoint& link) {
  if (!is_near_one(dot(link.axes, link.axes)) || !is_near_one(dot(link.parent_axes, link.parent_axes))) {
    return ragdoll_fault("the axes of its link must be rotations of unit length");
  }
  SINEW_TRY(check_angles("twist", link.twist, 180, false));
  SINEW_TRY(check_angles("swing_y", link.swing_y, 175, true));
  return check_angles("swing_z", link.swing_z, 175, true);
}

Result<void> check_ragdoll_shape(const RagdollShape& piece) {
  SINEW_TRY(validate(piece.shape));
  if (!piece.shape.is_convex()) return ragdoll_fault("its shapes must be convex");
  if (!(length(piece.offset.position) <= max_shape_size)) {
    return ragdoll_fault("a shape must lie within ", max_shape_size, " of its joint");
  }
  if (!is_near_one(dot(piece.offset.rotation, piece.offset.rotation))) {
    return ragdoll_fault("a shape's rotation must be of unit length");
  }
  return {};
}

std::vector<std::string_view> named_joints(const RagdollDescription& description) {
  std::vector<std::string_view> names;
  for (const RagdollPart& part : description.parts) {
    names.emplace_back(part.joint);
    names.insert(names.end(), part.followers.begin(), part.followers.end());
  }
  return names;
}

}  // namespace

Result<void> check_ragdoll_part(const RagdollPart& part, int index) {
  if (index == 0 && part.parent != -1) return ragdoll_fault("the first part can have no parent");
  if (index > 0 && (part.parent < 0 || part.parent >= index))
    return ragdoll_fault("its parent must be an earlier part");
  if (!(part.mass_share >= 1 / max_mass_share && part.mass_share <= max_mass_share)) {
    return ragdoll_fault("its share of the mass must be from ", 1 / max_mass_share, " to ", max_mass_share);
  }
  if (part.shapes.empty()) return ragdoll_fault("it has no shape");
  for (const RagdollShape& piece : part.shapes) SINEW_TRY(check_ragdoll_shape(piece));
  return check_ragdoll_joint(part.link);
}

Result<void> validate(const RagdollDescription& description) {
  if (description.parts.empty()) return ragdoll_fault("the ragdoll has no parts");
  if (description.parts.size() > max_ragdoll_parts) {
    return make_error(ErrorCode::limit_exceeded, "the ragdoll has ", description.parts.size(), " parts; the limit is ",
                      max_ragdoll_parts);
  }
  if (!(description.mass >= min_ragdoll_mass && description.mass <= max_ragdoll_mass)) {
    return ragdoll_fault("the ragdoll's mass must be from ", min_ragdoll_mass, " to ", max_ragdoll_mass, " kg");
  }
  if (!is_near_one(length_squared(description.forward)) || !is_near_one(length_squared(description.belly))) {
    return ragdoll_fault("the ragdoll's forward and belly must be directions of unit length");
  }
  const int count = static_cast<int>(description.parts.size());
  for (int index = 0; index < count; ++index) {
    const RagdollPart& part = description.parts[index];
    if (const Result<void> checked = check_ragdoll_part(part, index); !checked) {
      return with_context(concatenate("ragdoll part \"", part.joint, "\""), checked.error());
    }
  }
  std::set<std::string_view> seen;
  for (const std::string_view name : named_joints(description)) {
    if (name.empty()) return ragdoll_fault("the ragdoll names a joint with an empty name");
    if (!seen.insert(name).second) return ragdoll_fault("the ragdoll names the joint \"", name, "\" twice");
  }
  for (const auto& [a, b] : description.ignored_pairs) {
    if (a < 0 || b < 0 || a >= count || b >= count || a == b) {
      return ragdoll_fault("the ignored pair (", a, ", ", b, ") is not two of the ragdoll's ", count, " parts");
    }
  }
  return {};
}

Result<void> validate(const RagdollDescription& description, const Skeleton& skeleton) {
  SINEW_TRY(validate(description));
  std::vector<std::string_view> unknown = named_joints(description);
  std::erase_if(unknown, [&](std::string_view name) { return skeleton.find_joint(name).has_value(); });
  if (unknown.empty()) return {};
  const std::string others =
      unknown.size() > 1 ? concatenate(" (nor ", unknown.size() - 1, " more that it names)") : "";
  return make_error(ErrorCode::not_found, "the ragdoll does not fit ",
                    skeleton.name().empty() ? "the skeleton" : skeleton.name(), ", which has no joint \"", unknown[0],
                    "\"", others, did_you_mean(unknown[0], skeleton.joint_names()));
}

}  // namespace sinew
