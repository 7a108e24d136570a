#include "import/bind_pose.hpp"

#include <algorithm>

// An inverse bind matrix places a joint in the space of the mesh's vertices, and glTF does not say where that space
// lay in the model: it may be Z-up, in centimetres, or quantised. So each skin first needs its "mesh frame". Every
// joint that is still where it was bound reveals it, as rest * inverse_bind.

namespace sinew {
namespace {

float squared_gap(const Mat3& a, const Mat3& b) {
  const Mat3 gap = a - b;
  return length_squared(gap.columns[0]) + length_squared(gap.columns[1]) + length_squared(gap.columns[2]);
}

float squared_size(const Mat3& m) { return squared_gap(m, diagonal({})); }

bool is_invertible(const Mat3x4& m) {
  const Mat3x4 inverted = inverse(m);
  return is_finite(inverted) && squared_size(to_mat3(inverted)) > 0;
}

class BindPoseFinder {
 public:
  explicit BindPoseFinder(std::span<SkeletonJointDef> joints) : joints_(joints), bound_(joints.size()) {
    for (const SkeletonJointDef& joint : joints) rest_.push_back(above(joint, rest_) * to_mat3x4(joint.rest));
  }

  void add(const BindEvidence& skin) {
    const Mat3x4 frame = find_mesh_frame(skin);
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
      std::optional<Mat3x4>& bound = bound_[skin.joints[slot]];
      if (!bound && is_invertible(skin.inverse_binds[slot])) bound = frame * inverse(skin.inverse_binds[slot]);
    }
  }

  // A joint that no skin binds keeps its rest transform, and so follows its parent.
  void write_local_transforms() const {
    std::vector<Mat3x4> model;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      SkeletonJointDef& joint = joints_[i];
      const Mat3x4 parent = above(joint, model);
      if (bound_[i] && is_invertible(parent)) {
        const Transform local = to_transform(inverse(parent) * *bound_[i]);
        if (is_finite(local) && !is_rounding_of(local, joint.rest)) joint.bind = local;
      }
      model.push_back(parent * to_mat3x4(joint.bind.value_or(joint.rest)));
    }
  }

 private:
  static Mat3x4 above(const SkeletonJointDef& joint, const std::vector<Mat3x4>& model) {
    return joint.parent < 0 ? Mat3x4{} : model[joint.parent];
  }

  static bool is_rounding_of(const Transform& found, const Transform& rest) {
    const Mat3 linear = to_mat3(to_mat3x4(rest));
    return squared_gap(to_mat3(to_mat3x4(found)), linear) <= 1e-10F * squared_size(linear) &&
           distance(found.translation, rest.translation) <= 1e-5F * length(rest.translation) + 1e-7F;
  }

  Mat3x4 find_mesh_frame(const BindEvidence& skin) const {
    std::vector<Mat3> revealed;
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
      const int joint = skin.joints[slot];
      if (bound_[joint] && is_invertible(skin.inverse_binds[slot])) return *bound_[joint] * skin.inverse_binds[slot];
      revealed.push_back(to_mat3(rest_[joint] * skin.inverse_binds[slot]));
    }
    const auto top = std::ranges::min_element(skin.joints) - skin.joints.begin();
    const Mat3x4 from_top = rest_[skin.joints[top]] * skin.inverse_binds[top];
    const float size = squared_size(revealed[top]);
    const auto agrees = [&](const Mat3& other) { return squared_gap(other, revealed[top]) < 1e-4F * size; };
    if (std::ranges::all_of(revealed, agrees)) return from_top;

    // The file was saved in mid-motion, and even its top joint may have moved. Exporters use one of these frames; take
    // that of the right scale which the joints lie nearest to.
    std::optional<Mat3x4> best;
    float least_gap = 0;
    const Mat3x4 armature = above(joints_[skin.joints[top]], rest_);
    for (const Mat3x4& frame : {Mat3x4{}, skin.mesh_placement.value_or(Mat3x4{}), armature}) {
      if (!(abs(squared_size(to_mat3(frame)) - size) < 0.2F * size)) continue;
      float gap = 0;
      for (const Mat3& other : revealed) gap += squared_gap(to_mat3(frame), other);
      if (best && gap >= least_gap) continue;
      best = frame;
      least_gap = gap;
    }
    return best.value_or(from_top);
  }

  std::span<SkeletonJointDef> joints_;
  std::vector<Mat3x4> rest_;                  // In model space.
  std::vector<std::optional<Mat3x4>> bound_;  // Likewise.
};

}  // namespace

void recover_bind_pose(std::vector<BindEvidence> skins, std::span<SkeletonJointDef> joints) {
  // Identities are what glTF means by none: each vertex is in its joint's own space, wherever that joint was.
  const auto is_identity = [](const Mat3x4& matrix) { return matrix == Mat3x4{}; };
  std::erase_if(skins, [&](const BindEvidence& skin) { return std::ranges::all_of(skin.inverse_binds, is_identity); });
  std::stable_sort(skins.begin(), skins.end(),
                   [](const auto& a, const auto& b) { return a.joints.size() > b.joints.size(); });
  BindPoseFinder finder(joints);
  for (const BindEvidence& skin : skins) finder.add(skin);
  finder.write_local_transforms();
}

}  // namespace sinew
