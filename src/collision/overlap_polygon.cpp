#include "collision/overlap_polygon.hpp"

#include <utility>

namespace sinew {
namespace {

constexpr int capacity = SupportPatch::max_corners + Prism::max_corners + 2;

/// The extra gap at which a point counts for half, as a share of the smaller shape's size.
constexpr float halving_gap_share = 0.01F;

/// Parallel sides make exact ties common, so a lead as small as rounding does not count.
constexpr float min_lead = 1.001F;

/// Has no initialisers, unlike Vec3, so that an array of them costs nothing.
struct Corner {
  float x, y, z;
  std::uint8_t line_in, line_out;  ///< The edges of the patch, or the sides of the prism, that meet here.
};

struct Outline {
  Corner corners[capacity];
  int count = 0;

  void add(Vec3 point, int line_in, int line_out) {
    if (count == capacity) return;
    corners[count++] = {point.x, point.y, point.z, static_cast<std::uint8_t>(line_in),
                        static_cast<std::uint8_t>(line_out)};
  }
  Vec3 point(int i) const { return {corners[i].x, corners[i].y, corners[i].z}; }
};

/// Sutherland and Hodgman, "Reentrant polygon clipping", 1974. An outline that `is_open` does not join its ends.
void cut(const Outline& from, const float* beyond, int line, bool is_open, Outline& to) {
  to.count = 0;
  for (int i = 0; i < from.count; ++i) {
    const int next = i + 1 < from.count ? i + 1 : 0;
    const int edge = from.corners[i].line_out;
    const bool is_inside = beyond[i] <= 0;
    if (is_inside) to.add(from.point(i), from.corners[i].line_in, edge);
    if (is_inside == (beyond[next] <= 0) || (is_open && next == 0)) continue;
    // Measured from the inner end, so that the outer end of a very long edge adds no rounding.
    const int inner = is_inside ? i : next, outer = is_inside ? next : i;
    const Vec3 crossing = lerp(from.point(inner), from.point(outer), beyond[inner] / (beyond[inner] - beyond[outer]));
    to.add(crossing, is_inside ? edge : line, is_inside ? line : edge);
  }
}

const Outline& clip(const SupportPatch& patch, const Prism& prism, Outline (&buffers)[2]) {
  Outline *outline = &buffers[0], *spare = &buffers[1];
  for (int i = 0; i < patch.count; ++i) outline->add(patch.corners[i], i > 0 ? i - 1 : patch.count - 1, i);

  const auto cut_at = [&](Vec3 point, Vec3 outwards, int side) {
    float beyond[capacity];
    bool is_cut = false;
    for (int i = 0; i < outline->count; ++i) {
      beyond[i] = dot(outline->point(i) - point, outwards) - prism.slack;
      is_cut |= beyond[i] > 0;
    }
    if (!is_cut) return;
    cut(*outline, beyond, SupportPatch::max_corners + side, patch.count < 3, *spare);
    std::swap(outline, spare);
  };

  const int side_count = static_cast<int>(prism.corners.size());
  const auto out_of = [&](int side) {
    return normalize(cross(prism.corners[side + 1 < side_count ? side + 1 : 0] - prism.corners[side], prism.along));
  };
  Vec3 before = side_count > 0 ? out_of(side_count - 1) : Vec3{};
  for (int side = 0; side < side_count && outline->count > 0; ++side) {
    const Vec3 outwards = out_of(side);
    if (dot(before, outwards) < max_blunt_cosine)
      cut_at(prism.corners[side], normalize(cross(outwards - before, prism.along)), side);
    cut_at(prism.corners[side], outwards, side);
    before = outwards;
  }
  return *outline;
}

/// The corners that are within the margin, seen along the prism.
class Candidates {
 public:
  Candidates(const Outline& outline, const Prism& prism, const PointChoice& choice)
      : outline_(outline), along_(prism.along), choice_(choice), deepest_(choice.margin) {
    const Vec3 rise = prism.normal / dot(prism.normal, prism.along);
    for (int i = 0; i < outline.count; ++i) {
      const float gap = max(dot(outline.point(i) - prism.origin, rise) - choice.radius, choice.least);
      if (gap > choice.margin) continue;
      corners_[count_] = i;
      gaps_[count_++] = gap;
      deepest_ = min(deepest_, gap);
    }
  }

  // Gregorius, "Robust contact creation for physics simulations", GDC 2015: a deep point, the point farthest from it,
  // and the two that add most area. Here deep points count for more, or a body on one edge might keep only one end.
  void add_to(Manifold& manifold) const {
    if (count_ == 0) return;
    const float span = min_footing_share * choice_.size;
    const Vec3 a = add(outermost_deep(), manifold);
    if (count_ == 1) return;

    const int second = best([&](Vec3 p) { return length(cross(p - a, along_)); }, span);
    if (second < 0) return;
    const Vec3 b = add(second, manifold);
    if (count_ == 2) return;

    const Vec3 left = cross(along_, b - a);
    const float min_area = span * length(left);
    const int third = best([&](Vec3 p) { return abs(dot(p - a, left)); }, min_area);
    if (third < 0) return;
    const Vec3 c = add(third, manifold);
    if (count_ == 3) return;

    const Vec3 up = dot(c - a, left) > 0 ? along_ : -along_;
    const Vec3 out_ab = cross(b - a, up), out_bc = cross(c - b, up), out_ca = cross(a - c, up);
    const int fourth =
        best([&](Vec3 p) { return max(dot(p - a, out_ab), max(dot(p - b, out_bc), dot(p - c, out_ca))); }, min_area);
    if (fourth >= 0) add(fourth, manifold);
  }

 private:
  Vec3 point(int i) const { return outline_.point(corners_[i]); }

  /// On a flat patch the deepest is chosen by noise, and may be halfway along a side.
  int outermost_deep() const {
    Vec3 sum;
    for (int i = 0; i < count_; ++i) sum += point(i);
    const Vec3 middle = sum / static_cast<float>(count_);
    int outermost = 0;
    float to_beat = -1;
    for (int i = 0; i < count_; ++i) {
      const float reach = length_squared(point(i) - middle);
      if (gaps_[i] > deepest_ + 0.5F * choice_.tolerance || reach <= to_beat) continue;
      outermost = i;
      to_beat = reach * min_lead;
    }
    return outermost;
  }

  /// Negative if no candidate adds more than `least`.
  template <class Gain>
  int best(const Gain& gain_of, float least) const {
    const float halving_gap = halving_gap_share * choice_.size;
    int found = -1;
    float to_beat = 0;
    for (int i = 0; i < count_; ++i) {
      const float gain = gain_of(point(i));
      const float score = gain / (halving_gap + max(gaps_[i] - deepest_, choice_.tolerance));
      if (gain <= least || score <= to_beat) continue;
      found = i;
      to_beat = score * min_lead;
    }
    return found;
  }

  Vec3 add(int i, Manifold& manifold) const {
    const Corner& corner = outline_.corners[corners_[i]];
    std::uint32_t feature = choice_.name << 16 | corner.line_in << 9 | corner.line_out << 2;
    // Rounding can dent an outline so that two of its corners lie on the same lines.
    for (int j = 0; j < manifold.point_count; ++j) feature += manifold.points[j].feature == feature ? 1 : 0;
    manifold.points[manifold.point_count++] = {point(i) - along_ * (choice_.radius + 0.5F * gaps_[i]), gaps_[i],
                                               feature};
    return point(i);
  }

  const Outline& outline_;
  Vec3 along_;
  const PointChoice& choice_;
  float deepest_;
  int count_ = 0;
  int corners_[capacity];
  float gaps_[capacity];
};

}  // namespace

void add_overlap_points(const SupportPatch& patch, const Prism& prism, const PointChoice& choice, Manifold& manifold) {
  Outline buffers[2];
  Candidates(clip(patch, prism, buffers), prism, choice).add_to(manifold);
}

}  // namespace sinew
