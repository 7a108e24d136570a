#pragma once

#include <bit>
#include <optional>

#include "collision/manifold.hpp"
#include "collision/round_triangles.hpp"
#include "geometry/triangles.hpp"

namespace sinew {

/// The plain cases of a sphere or a capsule on a surface, which are nearly all: a face that it is over, and an edge or
/// a corner that is a seam because the triangle on its other side is nearer. Triangles are taken a block at a time.
class RoundContacts {
 public:
  /// `tolerance` is the shape's seam_tolerance().
  RoundContacts(const RoundQuery& query, float tolerance) : query_(query), tolerance_(tolerance) {}

  void add(const Triangle& triangle);
  bool is_full() const { return count_ == block_width; }

  /// Empties the block. Calls `visit(triangle, manifold)` with each triangle that may be within the margin. The
  /// manifold is in the shape's space, and may have no points. There is none if the case is not plain.
  template <class Visit>
  void finish(const Visit& visit) {
    near_ = measure_triangles(query_, count_, measured_);
    for (std::uint32_t rest = near_; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      visit(triangles_[lane], plain_contact(lane));
    }
    count_ = 0;
  }

 private:
  std::optional<Manifold> plain_contact(int lane) const;
  bool is_at_a_seam(int lane) const;
  Manifold face_contact(int lane) const;

  RoundQuery query_;
  float tolerance_;
  int count_ = 0;
  std::uint32_t near_ = 0;
  Triangle triangles_[block_width];
  RoundTriangles measured_{};
};

/// By how much a face is widened when it stands in for one of its edges or corners.
float seam_slack(const Triangle& triangle, float tolerance);

}  // namespace sinew
