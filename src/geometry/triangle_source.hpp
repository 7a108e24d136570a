// What meshes and height fields hold, and the one face that they show to a search.
#pragma once

#include <cstdint>
#include <vector>

#include "core/prefetch.hpp"
#include "geometry/identity.hpp"
#include "geometry/triangle_tree.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew {

struct TriangleMesh::Data {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  int triangle_count = 0;
  std::vector<TrianglePacket> packets;
  TriangleTree tree;
  Identity identity;
};

/// A height field stores no packets. Each is a tile of two by two cells, made when a search reaches it.
struct HeightGrid {
  struct Cell {
    std::uint16_t edges : 12 = 0;  ///< Two bits for each edge of its two triangles.
    std::uint16_t is_hole : 1 = 0;
  };

  int columns = 0;
  int rows = 0;
  Vec2 spacing;
  std::vector<float> heights;
  std::vector<Cell> cells;

  bool is_hole(int column, int row) const;
  void fill(TrianglePacket& packet, std::uint32_t tile) const;
};

struct HeightField::Data {
  HeightGrid grid;
  TriangleTree tree;
  Identity identity;
};

/// The unscaled triangles of a shape that has some. It lives no longer than the shape.
class TriangleSource {
 public:
  explicit TriangleSource(const Shape& shape) {
    if (shape.kind() == ShapeKind::mesh) {
      tree_ = &shape.mesh()->data_->tree;
      packets_ = shape.mesh()->data_->packets.data();
    } else {
      tree_ = &shape.height_field()->data_->tree;
      grid_ = &shape.height_field()->data_->grid;
    }
  }

  static const Identity& identity_of(const Shape& shape) {
    return shape.kind() == ShapeKind::mesh ? shape.mesh()->data_->identity : shape.height_field()->data_->identity;
  }

  const TriangleTree& tree() const { return *tree_; }

  void prefetch_child(std::uint32_t child) const {
    if ((child & packet_flag) == 0) {
      prefetch(tree_->nodes[child]);
    } else if (grid_ == nullptr) {
      prefetch(packets_[child & ~packet_flag]);
    }
  }

  template <class Use>
  void with_packet(std::uint32_t packet, const Use& use) const {
    if (grid_ == nullptr) return use(packets_[packet]);
    TrianglePacket made;
    grid_->fill(made, packet);
    use(made);
  }

 private:
  const TriangleTree* tree_ = nullptr;
  const TrianglePacket* packets_ = nullptr;
  const HeightGrid* grid_ = nullptr;
};

}  // namespace sinew
