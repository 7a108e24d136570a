#include "geometry/triangles.hpp"

#include <bit>
#include <utility>

#include "geometry/triangle_source.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "triangles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/triangle_probes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Hands `use` each packet that `probe` reaches within `limit`, nearer children first. `use` may lower the limit.
template <class Probe, class Use>
HWY_INLINE void descend(const TriangleSource& source, const Probe& probe, const float& limit, const Use& use) {
  struct Waiting {
    std::uint32_t child;
    float key;
  };
  Waiting stack[max_triangle_tree_depth * triangle_tree_width];
  int height = 0;
  const TriangleNode* nodes = source.tree().nodes.data();
  auto child = static_cast<std::uint32_t>(source.tree().nodes.size() - 1);
  for (;;) {
    if ((child & packet_flag) != 0) {
      source.with_packet(child & ~packet_flag, use);
    } else {
      const TriangleNode& node = nodes[child];
      LaneKeys keys;
      unsigned rest = reached(probe, node.faces, node.count, limit, keys);
      if (rest != 0) {
        const int floor = height;
        Waiting nearest{node.children[std::countr_zero(rest)], keys.values[std::countr_zero(rest)]};
        for (rest &= rest - 1; rest != 0; rest &= rest - 1) {
          Waiting other{node.children[std::countr_zero(rest)], keys.values[std::countr_zero(rest)]};
          if (other.key < nearest.key) std::swap(other, nearest);
          source.prefetch_child(other.child);
          int place = height++;
          for (; place > floor && stack[place - 1].key < other.key; --place) stack[place] = stack[place - 1];
          stack[place] = other;
        }
        child = nearest.child;
        continue;
      }
    }
    do {
      if (height == 0) return;
    } while (stack[--height].key > limit);
    child = stack[height].child;
  }
}

HWY_INLINE Triangle scaled(Triangle triangle, Vec3 scale) {
  for (Vec3& corner : triangle.corners) corner = corner * scale;
  return triangle;
}

/// Visits each triangle whose bounds `probe` reaches within `limit`, which becomes what `visit` returns.
template <class Probe, class Visit>
HWY_INLINE void search(const Shape& shape, const Probe& probe, float limit, const Visit& visit) {
  descend(TriangleSource(shape), probe, limit, [&](const TrianglePacket& packet) HWY_ATTR {
    LaneBoxes boxes;
    bound_triangles(packet, boxes);
    LaneKeys keys;
    for (unsigned rest = reached(probe, boxes.faces, packet.count, limit, keys); rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (keys.values[lane] <= limit) limit = visit(scaled(packet.at(lane), shape.scale()));
    }
  });
}

HWY_INLINE Vec3 unscaled(Vec3 v, Vec3 scale) { return {v.x / scale.x, v.y / scale.y, v.z / scale.z}; }

void search_box(const Shape& shape, const Aabb& box, const FunctionRef<void(const Triangle&)>& visit) {
  search(shape, BoxProbe{box, shape.scale()}, 0, [&](const Triangle& triangle) {
    visit(triangle);
    return 0.0F;
  });
}

void search_along(const Shape& shape, const Aabb& box, Vec3 displacement, float max_fraction,
                  const TriangleSearch& visit) {
  const Aabb exact{unscaled(box.lower, shape.scale()), unscaled(box.upper, shape.scale())};
  const Aabb start = expand(exact, 0x1p-21F * max_component(sinew::max(-exact.lower, exact.upper)));
  search(shape, SweepProbe(start, unscaled(displacement, shape.scale())), max_fraction, visit);
}

void search_near(const Shape& shape, Vec3 point, float max_distance, const TriangleSearch& visit) {
  search(shape, PointProbe{point, shape.scale()}, max_distance, visit);
}

std::optional<TriangleHit> search_ray(const Shape& shape, Vec3 origin, Vec3 displacement, float max_fraction) {
  const Vec3 scale = shape.scale();
  if (scale != Vec3{1, 1, 1}) {
    origin = unscaled(origin, scale);
    displacement = unscaled(displacement, scale);
  }
  const SweepProbe probe({origin, origin}, displacement);
  const ShearedRay ray(origin, displacement);
  std::optional<TriangleHit> hit;
  descend(TriangleSource(shape), probe, max_fraction, [&](const TrianglePacket& packet) HWY_ATTR {
    LaneKeys fractions;
    for (unsigned rest = ray.hits(packet, max_fraction, fractions); rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (fractions.values[lane] > max_fraction) continue;
      max_fraction = fractions.values[lane];
      hit = {max_fraction, packet.at(lane)};
    }
  });
  if (hit) hit->triangle = scaled(hit->triangle, scale);
  return hit;
}

}  // namespace
}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(search_box);
HWY_EXPORT(search_along);
HWY_EXPORT(search_near);
HWY_EXPORT(search_ray);

void for_each_triangle(const Shape& shape, const Aabb& box, FunctionRef<void(const Triangle&)> visit) {
  HWY_DYNAMIC_DISPATCH(search_box)(shape, box, visit);
}

void search_triangles_along(const Shape& shape, const Aabb& box, Vec3 displacement, float max_fraction,
                            TriangleSearch visit) {
  HWY_DYNAMIC_DISPATCH(search_along)(shape, box, displacement, max_fraction, visit);
}

void search_triangles_near(const Shape& shape, Vec3 point, float max_distance, TriangleSearch visit) {
  HWY_DYNAMIC_DISPATCH(search_near)(shape, point, max_distance, visit);
}

std::optional<TriangleHit> cast_ray_at_triangles(const Shape& shape, Vec3 origin, Vec3 displacement,
                                                 float max_fraction) {
  return HWY_DYNAMIC_DISPATCH(search_ray)(shape, origin, displacement, max_fraction);
}

}  // namespace sinew
#endif
