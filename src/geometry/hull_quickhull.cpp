// Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls", 1996. The point that is highest above any
// face always goes in next, so stopping early leaves a good coarse hull.
#include <cmath>
#include <queue>
#include <tuple>
#include <utility>

#include "geometry/hull_building.hpp"
#include "geometry/hull_grid.hpp"
#include "geometry/point_cloud.hpp"

namespace sinew {
namespace {

constexpr int nothing = -1;

/// The step is a power of two, so most floats fall on the grid exactly, and the rest move by a billionth of the size.
std::vector<GridPoint> snap_to_grid(std::span<const Vec3> points) {
  const Aabb box = box_around(points);
  int exponent = 0;
  std::frexp(static_cast<double>(max_component(box.upper - box.lower)), &exponent);
  const double scale = std::ldexp(1.0, hull_grid_bits - exponent);
  std::vector<GridPoint> grid;
  grid.reserve(points.size());
  for (const Vec3 point : points) {
    const PreciseVec3 p = (to_precise(point) - to_precise(box.lower)) * scale;
    grid.push_back({static_cast<std::int32_t>(p.x), static_cast<std::int32_t>(p.y), static_cast<std::int32_t>(p.z)});
  }
  return grid;
}

class Quickhull {
 public:
  explicit Quickhull(std::span<const Vec3> points)
      : points_(points), grid_(snap_to_grid(points)), next_outside_(points.size(), nothing) {}

  /// False if there is no tetrahedron to start from.
  bool start() {
    const auto best_point = [&](const auto& score) { return best_index(points_.size(), score); };
    const int a = farthest_from(points_, to_precise(points_[0]));
    int b = farthest_from(points_, to_precise(points_[a]));
    int c = best_point([&](int point) { return length(GridPlane(grid_[a], grid_[b], grid_[point]).normal()); });
    const GridPlane base(grid_[a], grid_[b], grid_[c]);
    const int d = best_point([&](int point) { return ::fabs(base.scaled_height(grid_[point])); });
    if (base.scaled_height(grid_[d]) == 0) return false;
    if (base.scaled_height(grid_[d]) > 0) std::swap(b, c);

    add_face({a, b, c}, {1, 2, 3});
    add_face({b, a, d}, {0, 3, 2});
    add_face({c, b, d}, {0, 1, 3});
    add_face({a, c, d}, {0, 2, 1});
    for (int point = 0; point < std::ssize(points_); ++point) assign(point, 0);
    enqueue_faces(0);
    return true;
  }

  void grow(int max_vertices) {
    // By Euler's formula, V vertices make 2V - 4 triangles.
    while (!queue_.empty() && live_face_count_ < 2 * max_vertices - 4) {
      const int face = queue_.top().face;
      queue_.pop();
      if (faces_[face].is_live) add_vertex(faces_[face].highest, face);
    }
  }

  TriangleHull finish() const {
    std::vector<int> point_places(points_.size(), nothing), face_places(faces_.size(), nothing);
    TriangleHull hull;
    for (int face = 0; face < std::ssize(faces_); ++face) {
      if (!faces_[face].is_live) continue;
      face_places[face] = static_cast<int>(hull.triangles.size());
      hull.triangles.push_back(faces_[face].triangle);
      for (const int corner : faces_[face].triangle.corners) point_places[corner] = 0;
    }
    for (int point = 0; point < std::ssize(points_); ++point) {
      if (point_places[point] == nothing) continue;
      point_places[point] = static_cast<int>(hull.points.size());
      hull.points.push_back(points_[point]);
    }
    for (HullTriangle& triangle : hull.triangles) {
      for (int& corner : triangle.corners) corner = point_places[corner];
      for (int& neighbor : triangle.neighbors) neighbor = face_places[neighbor];
    }
    return hull;
  }

 private:
  struct Face {
    HullTriangle triangle;
    GridPlane plane;
    bool is_live = true;
    int first_outside = nothing;  ///< Of the list of points above it that wait here.
    int highest = nothing;
    double scaled_height = 0;  ///< Of `highest`.
  };

  struct Waiting {
    double height;
    int face;
    bool operator<(const Waiting& other) const {
      return height != other.height ? height < other.height : face > other.face;
    }
  };

  struct Side {
    int face;
    int side;
  };

  void add_face(std::array<int, 3> corners, std::array<int, 3> neighbors) {
    const GridPlane plane(grid_[corners[0]], grid_[corners[1]], grid_[corners[2]]);
    faces_.push_back({{corners, neighbors, normalize(plane.normal()), length(plane.normal()) / 2}, plane});
    ++live_face_count_;
  }

  /// Leaves `point` with a face from `first_face` on that it is above. If there is none, it is inside.
  void assign(int point, int first_face) {
    for (Face& face : std::span(faces_).subspan(first_face)) {
      const double height = face.plane.scaled_height(grid_[point]);
      if (height <= 0) continue;
      next_outside_[point] = std::exchange(face.first_outside, point);
      if (height > face.scaled_height) std::tie(face.highest, face.scaled_height) = std::pair(point, height);
      return;
    }
  }

  void enqueue_faces(int first_face) {
    for (int index = first_face; index < std::ssize(faces_); ++index) {
      const Face& face = faces_[index];
      if (face.highest != nothing) queue_.push({face.scaled_height / face.triangle.area, index});
    }
  }

  void add_vertex(int eye, int seen_face) {
    remove_visible_faces(eye, seen_face);
    const int first_new = static_cast<int>(faces_.size());
    build_cone(eye);
    for (const int face : visible_) {
      for (int point = faces_[face].first_outside; point != nothing;) {
        assign(std::exchange(point, next_outside_[point]), first_new);
      }
    }
    enqueue_faces(first_new);
  }

  /// A depth-first walk that turns the same way in every face meets the horizon's sides in counter-clockwise order.
  void remove_visible_faces(int eye, int seen_face) {
    visible_.assign(1, seen_face);
    faces_[seen_face].is_live = false;
    horizon_.clear();
    to_cross_.assign({{seen_face, 2}, {seen_face, 1}, {seen_face, 0}});
    while (!to_cross_.empty()) {
      const Side from = to_cross_.back();
      to_cross_.pop_back();
      const HullTriangle& behind = faces_[from.face].triangle;
      const int index = behind.neighbors[from.side];
      Face& face = faces_[index];
      if (!face.is_live) continue;
      const int entry = face.triangle.side_from(behind.corners[(from.side + 1) % 3]);
      if (face.plane.scaled_height(grid_[eye]) > 0) {
        face.is_live = false;
        visible_.push_back(index);
        to_cross_.push_back({index, (entry + 2) % 3});
        to_cross_.push_back({index, (entry + 1) % 3});
      } else {
        horizon_.push_back({index, entry});
      }
    }
    live_face_count_ -= static_cast<int>(visible_.size());
  }

  void build_cone(int eye) {
    const int first = static_cast<int>(faces_.size()), count = static_cast<int>(horizon_.size());
    for (int i = 0; i < count; ++i) {
      const auto [face, side] = horizon_[i];
      HullTriangle& kept = faces_[face].triangle;
      kept.neighbors[side] = first + i;
      add_face({kept.corners[(side + 1) % 3], kept.corners[side], eye},
               {face, first + (i + 1) % count, first + (i + count - 1) % count});
    }
  }

  std::span<const Vec3> points_;
  std::vector<GridPoint> grid_;
  std::vector<int> next_outside_;
  std::vector<Face> faces_;
  int live_face_count_ = 0;
  std::priority_queue<Waiting> queue_;
  std::vector<int> visible_;
  std::vector<Side> horizon_;  ///< The sides of the faces that stay.
  std::vector<Side> to_cross_;
};

}  // namespace

TriangleHull quickhull(std::span<const Vec3> points, int max_vertices) {
  Quickhull hull(points);
  if (!hull.start()) return {};
  hull.grow(max_vertices);
  return hull.finish();
}

}  // namespace sinew
