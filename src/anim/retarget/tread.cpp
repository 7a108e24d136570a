#include "anim/retarget/tread.hpp"

#include <algorithm>

#include "anim/retarget/joint_tree.hpp"

namespace sinew::retarget {
namespace {

constexpr float most_tread_height = 0.5F;  // Of the ankle's. What is higher follows the shin as well.

// The points that are lowest at some tilt, which are few however fine the mesh.
std::vector<Vec3> outermost(std::span<const Vec3> points) {
  constexpr int headings = 12;
  std::vector<Vec3> kept;
  for (int heading = 0; heading < headings && !points.empty(); ++heading) {
    const SinCos around = sin_cos(static_cast<float>(heading) * (2 * pi / headings));
    for (const float slope : {0.03F, 0.2F, 0.5F, 1.2F, 5.0F}) {
      const Vec3 down{around.sin * slope, -1, around.cos * slope};
      const Vec3 point = *std::ranges::max_element(points, {}, [&](Vec3 each) { return dot(each, down); });
      if (std::ranges::count(kept, point) == 0) kept.push_back(point);
    }
  }
  return kept;
}

// Calls `visit` with the joint that carries most of each vertex, and the vertex in that joint's space.
template <class Visit>
void for_each_vertex(const SkinnedMesh& skinned, Visit visit) {
  const MeshDef& mesh = skinned.mesh->def();
  const std::span<const Mat3x4> inverse_binds = skinned.binding->inverse_binds();
  for (std::size_t vertex = 0; mesh.influence_count > 0 && vertex < mesh.positions.size(); ++vertex) {
    const std::size_t first = vertex * mesh.influence_count;
    const std::span weights = std::span(mesh.weights).subspan(first, mesh.influence_count);
    const int slot = mesh.slots[first + (std::ranges::max_element(weights) - weights.begin())];
    const Vec3 position = mesh.positions[vertex];
    visit(skinned.binding->joints()[slot],
          inverse_binds.empty() ? position : transform_point(inverse_binds[slot], position));
  }
}

}  // namespace

Tread::Tread(const Figure& figure, int side, std::span<const SkinnedMesh> meshes) {
  const HumanSide& parts = figure.body().sides[side];
  const auto is_in = [&](int joint, int part) {
    return part >= 0 && (joint == part || is_below(figure.skeleton(), joint, part));
  };
  if (parts.toes >= 0) ball_ = figure.bone(parts.leg.end, parts.toes);
  for (const SkinnedMesh& mesh : meshes) {
    for_each_vertex(mesh, [&](int joint, Vec3 local) {
      const Vec3 point = transform_point(figure.stance(joint), local);
      if (is_in(joint, parts.toes)) {
        toes_.push_back(point - figure.at(parts.toes));
      } else if (is_in(joint, parts.leg.end) && point.y - figure.floor() < most_tread_height * figure.ankle_height()) {
        foot_.push_back(point - figure.at(parts.leg.end));
      }
    });
  }
  foot_ = outermost(foot_);
  toes_ = outermost(toes_);
  if (!foot_.empty()) return;
  const Sole sole = figure.sole(side, {}, {}, {});
  foot_.assign(sole.begin(), sole.end());
}

float Tread::lowest(Quat foot, Quat toes) const {
  float least = rotate(foot, foot_[0]).y;
  for (const Vec3 point : foot_) least = min(least, rotate(foot, point).y);
  for (const Vec3 point : toes_) least = min(least, rotate(foot, ball_).y + rotate(toes, point).y);
  return least;
}

}  // namespace sinew::retarget
