#include "sinew/anim/masks.hpp"

#include "core/errors.hpp"
#include "core/nearest_names.hpp"

namespace sinew {
namespace {

Error unknown_name(const Skeleton& skeleton, std::string_view kind, std::string_view name,
                   std::span<const std::string> names) {
  const Error error =
      make_error(ErrorCode::not_found, "there is no ", kind, " named \"", name, "\"", did_you_mean(name, names));
  return skeleton.name().empty() ? error : with_context(skeleton.name(), error);
}

Result<void> check_entry(const MaskEntry& entry) {
  if (entry.weight >= 0 && entry.weight <= 1) return {};
  return make_error(ErrorCode::invalid_argument, "the weight of \"", entry.name, "\" is ", entry.weight,
                    "; it must lie from 0 to 1");
}

}  // namespace

Result<int> joint_named(const Skeleton& skeleton, std::string_view name) {
  if (const std::optional<int> joint = skeleton.find_joint(name)) return *joint;
  return unknown_name(skeleton, "joint", name, skeleton.joint_names());
}

Result<std::vector<float>> make_joint_mask(const Skeleton& skeleton, const std::vector<MaskEntry>& branches) {
  constexpr float inherited = -1;
  std::vector<float> mask(skeleton.joint_count(), inherited);
  for (const MaskEntry& branch : branches) {
    SINEW_TRY(check_entry(branch));
    SINEW_ASSIGN(const int joint, joint_named(skeleton, branch.name));
    mask[joint] = branch.weight;
  }
  for (std::size_t joint = 0; joint < mask.size(); ++joint) {
    const int parent = skeleton.parents()[joint];
    if (mask[joint] == inherited) mask[joint] = parent < 0 ? 0 : mask[parent];
  }
  return mask;
}

Result<std::vector<float>> make_morph_mask(const Skeleton& skeleton, const std::vector<MaskEntry>& morphs) {
  std::vector<float> mask(skeleton.morph_count());
  for (const MaskEntry& entry : morphs) {
    SINEW_TRY(check_entry(entry));
    const std::optional<int> morph = skeleton.find_morph(entry.name);
    if (!morph) return unknown_name(skeleton, "morph", entry.name, skeleton.morph_names());
    mask[*morph] = entry.weight;
  }
  return mask;
}

}  // namespace sinew
