#include <algorithm>
#include <map>

#include "character/fit_shapes.hpp"

namespace sinew::fitting {
namespace {

// How much an attached mesh may widen a cloud and be part of it, as a helmet is of a head. A sword gets its own.
constexpr float most_growth = 1.5F;

Aabb bounds_around(std::span<const Vec3> points) {
  Aabb box{points[0], points[0]};
  for (const Vec3 point : points) box = merge(box, {point, point});
  return box;
}

bool has_inner_bone(Role role) {
  return role == Role::upper_arm || role == Role::lower_arm || role == Role::upper_leg || role == Role::lower_leg;
}

class PointGatherer {
 public:
  PointGatherer(const Flesh& flesh, const Plan& plan) : flesh_(flesh), plan_(plan) {
    for (int part = 0; part < std::ssize(plan.parts); ++part) clouds_.push_back({part});
    for (const FleshVertex& vertex : flesh.vertices) owners_.push_back(owner_of(vertex));
  }

  std::vector<Cloud> run() && {
    std::vector<bool> is_used(flesh_.vertices.size());
    for (const std::array<int, 3>& corners : flesh_.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (!is_used[corners[i]]) add_vertex(corners[i]);
        is_used[corners[i]] = true;
        add_crossing(corners[i], corners[(i + 1) % 3]);
      }
    }
    add_bones();
    for (const auto& [place, mesh] : attached_) attach(place.first, mesh);
    for (Cloud& cloud : clouds_) {
      const PlannedPart& part = plan_.parts[cloud.part];
      if (cloud.points.empty()) cloud.points = {flesh_.at(part.joint), part.tip};
    }
    return std::move(clouds_);
  }

 private:
  float weight_on(const FleshVertex& vertex, int part) const {
    float sum = 0;
    for (const auto& [joint, weight] : flesh_.influences_of(vertex)) sum += plan_.covering[joint] == part ? weight : 0;
    return sum;
  }

  int owner_of(const FleshVertex& vertex) const {
    int owner = -1;
    float most = 0;
    for (const Influence& influence : flesh_.influences_of(vertex)) {
      const int part = plan_.covering[influence.joint];
      const float weight = weight_on(vertex, part);
      if (weight <= most) continue;
      most = weight;
      owner = part;
    }
    return owner;
  }

  void add_vertex(int index) {
    const FleshVertex& vertex = flesh_.vertices[index];
    const int part = owners_[index];
    if (part < 0) return;
    Cloud& cloud = vertex.rigid_node < 0 ? clouds_[part] : attached_[{part, vertex.rigid_node}];
    cloud.points.push_back(vertex.position);
    cloud.vertices.push_back(index);
  }

  // A coarse mesh has few vertices, or none, near where one part gives way to the next.
  void add_crossing(int from, int to) {
    const int a = owners_[from], b = owners_[to];
    if (a == b) return;
    const FleshVertex &start = flesh_.vertices[from], &end = flesh_.vertices[to];
    const float lead = weight_on(start, a) - weight_on(start, b), lag = weight_on(end, b) - weight_on(end, a);
    const Vec3 point = lerp(start.position, end.position, lead + lag > 0 ? lead / (lead + lag) : 0.5F);
    for (const int part : {a, b}) {
      if (part >= 0) clouds_[part].points.push_back(point);
    }
  }

  void add_bones() {
    for (Cloud& cloud : clouds_) {
      const PlannedPart& part = plan_.parts[cloud.part];
      if (has_inner_bone(part.role)) cloud.points.insert(cloud.points.end(), {flesh_.at(part.joint), part.tip});
    }
  }

  void attach(int part, const Cloud& mesh) {
    const auto takes_it = [&](const Cloud& cloud) {
      if (cloud.part != part || cloud.vertices.empty()) return cloud.part == part;
      const Aabb box = bounds_around(cloud.points);
      return length(half_extents_of(merge(box, bounds_around(mesh.points)))) <=
             most_growth * length(half_extents_of(box));
    };
    auto host = std::ranges::find_if(clouds_, takes_it);
    if (host == clouds_.end()) host = clouds_.insert(host, {part});
    host->points.insert(host->points.end(), mesh.points.begin(), mesh.points.end());
    host->vertices.insert(host->vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
  }

  const Flesh& flesh_;
  const Plan& plan_;
  std::vector<int> owners_;  // For each vertex, a part or -1.
  std::vector<Cloud> clouds_;
  std::map<std::pair<int, int>, Cloud> attached_;  // By part and node.
};

}  // namespace

std::vector<Cloud> gather_clouds(const Flesh& flesh, const Plan& plan) { return PointGatherer(flesh, plan).run(); }

}  // namespace sinew::fitting
