#include <map>

#include "character/fit_shapes.hpp"

namespace sinew::fitting {
namespace {

// How much an attached mesh may widen its part, and still be worn, like a helmet, rather than held, like a sword.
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
  PointGatherer(const Flesh& flesh, const Plan& plan) : flesh_(flesh), plan_(plan), points_(plan.parts.size()) {
    for (const FleshVertex& vertex : flesh.vertices) owners_.push_back(owner_of(vertex));
  }

  std::vector<std::vector<Vec3>> run() && {
    std::vector<bool> is_used(flesh_.vertices.size());
    for (const std::array<int, 3>& corners : flesh_.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (!is_used[corners[i]]) add_vertex(corners[i]);
        is_used[corners[i]] = true;
        add_crossing(corners[i], corners[(i + 1) % 3]);
      }
    }
    add_bones_and_attachments();
    return std::move(points_);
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
    (vertex.rigid_mesh < 0 ? points_[part] : attached_[{part, vertex.rigid_mesh}]).push_back(vertex.position);
  }

  // A coarse mesh has few vertices, or none, near where one part gives way to the next.
  void add_crossing(int from, int to) {
    const int a = owners_[from], b = owners_[to];
    if (a == b) return;
    const FleshVertex &start = flesh_.vertices[from], &end = flesh_.vertices[to];
    const float lead = weight_on(start, a) - weight_on(start, b), lag = weight_on(end, b) - weight_on(end, a);
    const Vec3 point = lerp(start.position, end.position, lead + lag > 0 ? lead / (lead + lag) : 0.5F);
    for (const int part : {a, b}) {
      if (part >= 0) points_[part].push_back(point);
    }
  }

  void add_bones_and_attachments() {
    std::vector<std::optional<Aabb>> skinned(points_.size());
    for (std::size_t part = 0; part < points_.size(); ++part) {
      const PlannedPart& planned = plan_.parts[part];
      std::vector<Vec3>& points = points_[part];
      const bool has_skin = !points.empty();
      if (has_inner_bone(planned.role)) points.insert(points.end(), {flesh_.at(planned.joint), planned.tip});
      if (has_skin) skinned[part] = bounds_around(points);
    }
    for (const auto& [place, points] : attached_) {
      const std::optional<Aabb>& base = skinned[place.first];
      const auto width = [](const Aabb& box) { return length(half_extents_of(box)); };
      if (base && width(merge(*base, bounds_around(points))) > most_growth * width(*base)) continue;
      points_[place.first].insert(points_[place.first].end(), points.begin(), points.end());
    }
    for (std::size_t part = 0; part < points_.size(); ++part) {
      if (points_[part].empty()) points_[part] = {flesh_.at(plan_.parts[part].joint), plan_.parts[part].tip};
    }
  }

  const Flesh& flesh_;
  const Plan& plan_;
  std::vector<int> owners_;  // For each vertex, a part or -1.
  std::vector<std::vector<Vec3>> points_;
  std::map<std::pair<int, int>, std::vector<Vec3>> attached_;  // By part and rigid mesh.
};

}  // namespace

std::vector<std::vector<Vec3>> gather_points(const Flesh& flesh, const Plan& plan) {
  return PointGatherer(flesh, plan).run();
}

}  // namespace sinew::fitting
