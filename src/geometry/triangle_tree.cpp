// A binary tree is built by sweeping for the least surface area (MacDonald and Booth, 1990). It is then collapsed into
// the best wide tree by dynamic programming (Ylitie, Karras and Laine, 2017).
#include "geometry/triangle_tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sinew {
namespace {

/// Below this depth ranges are halved, so that no mesh can make the tree deeper than its limit.
constexpr int max_sweep_depth = max_triangle_tree_depth - 24;

struct Branch {
  Aabb bounds;
  int left = -1;  ///< Negative in a leaf.
  int right = -1;
  std::uint32_t packet = 0;
  /// The least total area of the wide nodes that hold this branch, if it may take i + 1 slots of its parent.
  std::array<float, triangle_tree_width> area = {};
  /// How many of those slots go to `left`; zero if the branch takes just one.
  std::array<std::uint8_t, triangle_tree_width> left_slots = {};
};

class TreeBuilder {
 public:
  TreeBuilder(std::span<const Triangle> triangles, std::vector<TrianglePacket>& packets)
      : triangles_(triangles), packets_(packets), goes_left_(triangles.size()), right_areas_(triangles.size()) {
    for (const Triangle& triangle : triangles) boxes_.push_back(bounds_of(triangle));
    for (int axis = 0; axis < 3; ++axis) sort_along(axis);
  }

  TriangleTree build() {
    const int root = build_branch(0, static_cast<int>(triangles_.size()), 0);
    TriangleNode top;
    fill(top, root, triangle_tree_width);
    nodes_.push_back(top);
    // Without exceptions, shrink_to_fit() does nothing.
    packets_ = std::vector(packets_);
    return {nodes_, branches_[root].bounds};
  }

 private:
  struct Split {
    int axis;
    int middle;
  };

  void sort_along(int axis) {
    std::vector<std::pair<float, int>> keys(boxes_.size());
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = {center_of(boxes_[i])[axis], static_cast<int>(i)};
    std::sort(keys.begin(), keys.end());
    for (const auto& key : keys) orders_[axis].push_back(key.second);
  }

  int build_branch(int begin, int end, int depth) {
    Branch branch;
    if (end - begin <= triangle_tree_width) {
      branch = make_leaf(begin, end);
    } else {
      const Split split = depth < max_sweep_depth ? cheapest_split(begin, end) : Split{depth % 3, (begin + end) / 2};
      partition(begin, end, split);
      const int left = build_branch(begin, split.middle, depth + 1);
      branch = join(left, build_branch(split.middle, end, depth + 1));
    }
    branches_.push_back(branch);
    return static_cast<int>(branches_.size()) - 1;
  }

  Branch make_leaf(int begin, int end) {
    Branch leaf{.bounds = no_bounds, .packet = static_cast<std::uint32_t>(packets_.size())};
    TrianglePacket& packet = packets_.emplace_back();
    for (int place = begin; place < end; ++place) {
      packet.set(packet.count++, triangles_[orders_[0][place]]);
      leaf.bounds = merge(leaf.bounds, boxes_[orders_[0][place]]);
    }
    return leaf;
  }

  /// A side costs its area times its packets, since a full packet is tested as fast as one triangle.
  Split cheapest_split(int begin, int end) {
    const auto packets_for = [](int count) {
      const int packets = (count + triangle_tree_width - 1) / triangle_tree_width;
      return static_cast<float>(packets);
    };
    const int half = (begin + end) / 2;
    Split best{0, half};
    float least = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
      Aabb side = no_bounds;
      for (int place = end - 1; place > begin; --place) {
        side = merge(side, boxes_[orders_[axis][place]]);
        right_areas_[place] = surface_area(side);
      }
      side = no_bounds;
      for (int place = begin + 1; place < end; ++place) {
        side = merge(side, boxes_[orders_[axis][place - 1]]);
        const float cost =
            surface_area(side) * packets_for(place - begin) + right_areas_[place] * packets_for(end - place);
        if (cost > least || (cost == least && std::abs(place - half) >= std::abs(best.middle - half))) continue;
        least = cost;
        best = {axis, place};
      }
    }
    return best;
  }

  void partition(int begin, int end, Split split) {
    for (int place = begin; place < end; ++place) goes_left_[orders_[split.axis][place]] = place < split.middle ? 1 : 0;
    for (std::vector<int>& order : orders_) {
      std::stable_partition(order.begin() + begin, order.begin() + end, [&](int i) { return goes_left_[i] != 0; });
    }
  }

  Branch join(int left, int right) const {
    Branch branch{merge(branches_[left].bounds, branches_[right].bounds), left, right};
    for (int slots = 2; slots <= triangle_tree_width; ++slots) {
      branch.area[slots - 1] = std::numeric_limits<float>::max();
      for (int given = 1; given < slots; ++given) {
        const float area = branches_[left].area[given - 1] + branches_[right].area[slots - given - 1];
        if (area >= branch.area[slots - 1]) continue;
        branch.area[slots - 1] = area;
        branch.left_slots[slots - 1] = static_cast<std::uint8_t>(given);
      }
    }
    branch.area[0] = surface_area(branch.bounds) + branch.area.back();
    for (int slots = 2; slots < triangle_tree_width; ++slots) {
      if (branch.area[slots - 1] <= branch.area[0]) continue;
      branch.area[slots - 1] = branch.area[0];
      branch.left_slots[slots - 1] = 0;
    }
    return branch;
  }

  /// Puts a branch into at most `slots` children of `node`.
  void fill(TriangleNode& node, int index, int slots) {
    const Branch& branch = branches_[index];
    if (branch.left < 0) {
      node.add_child(branch.bounds, branch.packet | packet_flag);
    } else if (const int given = branch.left_slots[slots - 1]; given > 0) {
      fill(node, branch.left, given);
      fill(node, branch.right, slots - given);
    } else {
      TriangleNode own;
      fill(own, index, triangle_tree_width);
      node.add_child(branch.bounds, static_cast<std::uint32_t>(nodes_.size()));
      nodes_.push_back(own);
    }
  }

  std::span<const Triangle> triangles_;
  std::vector<TrianglePacket>& packets_;
  std::vector<Aabb> boxes_;
  std::array<std::vector<int>, 3> orders_;  ///< The triangles along each axis. A branch is the same range of all three.
  std::vector<std::uint8_t> goes_left_;
  std::vector<float> right_areas_;
  std::vector<Branch> branches_;
  std::vector<TriangleNode> nodes_;
};

}  // namespace

void TriangleNode::add_child(const Aabb& bounds, std::uint32_t child) {
  for (int axis = 0; axis < 3; ++axis) {
    faces[0][axis][count] = bounds.lower[axis];
    faces[1][axis][count] = bounds.upper[axis];
  }
  children[count++] = child;
}

TriangleTree build_triangle_tree(std::span<const Triangle> triangles, std::vector<TrianglePacket>& packets) {
  return TreeBuilder(triangles, packets).build();
}

EdgeKind classify_edge(Vec3 from, Vec3 to, Vec3 normal, Vec3 other_normal) {
  constexpr float flat_sine = 2e-3F;
  const float rise = dot(cross(other_normal, normal), normalize(to - from));
  if (rise > flat_sine) return EdgeKind::concave;
  return rise >= -flat_sine && dot(normal, other_normal) > 0 ? EdgeKind::flat : EdgeKind::convex;
}

}  // namespace sinew
