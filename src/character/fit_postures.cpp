// A ragdoll that goes limp keeps the pose of the joints that have no part, so a shape has to cover its vertices
// wherever the clips leave those.
#include <algorithm>
#include <map>

#include "anim/retarget/joint_tree.hpp"
#include "character/fit_shapes.hpp"

namespace sinew::fitting {
namespace {

// As fractions of the model's size.
constexpr float least_new_shift = 0.002F;
/// A vertex that goes further has left its part, as when a hat is raised.
constexpr float most_shift = 0.1F;

// Of the vertices that the same two joints move most, those that stand out.
std::vector<int> pick_outliers(const Flesh& flesh, std::span<const int> vertices) {
  std::map<std::pair<int, int>, std::vector<int>> groups;
  for (const int index : vertices) {
    std::array<Influence, 2> heaviest;
    const std::span<const Influence> all = flesh.influences_of(flesh.vertices[index]);
    std::partial_sort_copy(all.begin(), all.end(), heaviest.begin(), heaviest.end(), [](Influence a, Influence b) {
      return std::pair(a.weight, a.joint) > std::pair(b.weight, b.joint);
    });
    groups[{heaviest[0].joint, heaviest[1].joint}].push_back(index);
  }
  std::vector<int> picked;
  for (const auto& [joints, members] : groups) {
    std::vector<Vec3> points;
    for (const int index : members) points.push_back(flesh.vertices[index].position);
    for (const Extreme& extreme : find_extremes(points, 1)) picked.push_back(members[extreme.index]);
  }
  std::ranges::sort(picked);
  picked.erase(std::unique(picked.begin(), picked.end()), picked.end());
  return picked;
}

}  // namespace

void add_postures(const Flesh& flesh, const Plan& plan, std::span<const Posture> postures, std::span<Cloud> clouds) {
  const Posture bind = retarget::bind_matrices(flesh.skeleton);
  std::vector<Posture> changes(postures.begin(), postures.end());
  for (int joint = 0; joint < flesh.joint_count(); ++joint) {
    const Mat3x4 unbind = inverse(bind[joint]);
    for (Posture& change : changes) change[joint] = change[joint] * unbind;
  }
  for (Cloud& cloud : clouds) {
    const int joint = plan.parts[cloud.part].joint;
    std::vector<Mat3x4> backs;
    for (const Posture& posture : postures) {
      backs.push_back(to_mat3x4(flesh.bind[joint] * inverse(to_rigid_transform(posture[joint]))));
    }
    for (const int index : pick_outliers(flesh, cloud.vertices)) {
      const FleshVertex& vertex = flesh.vertices[index];
      Vec3 last = vertex.position;
      for (std::size_t moment = 0; moment < postures.size(); ++moment) {
        Vec3 posed;
        for (const auto& [mover, weight] : flesh.influences_of(vertex)) {
          posed += transform_point(changes[moment][mover], vertex.position) * weight;
        }
        const Vec3 point = transform_point(backs[moment], posed);
        if (distance(point, last) > least_new_shift * flesh.size &&
            distance(point, vertex.position) < most_shift * flesh.size) {
          cloud.points.push_back(last = point);
        }
      }
    }
  }
}

}  // namespace sinew::fitting
