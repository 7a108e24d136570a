#include "spatial/index.hpp"

#include "core/errors.hpp"
#include "spatial/aabb_tree.hpp"
#include "spatial/grid.hpp"
#include "spatial/partition_tree.hpp"

namespace sinew {
namespace {

template <class Kind>
IndexPointer make(const SpatialIndexDef& def) {
  void* memory = def.allocator->allocate(sizeof(Kind));
  return {new (memory) Kind(def), {def.allocator, sizeof(Kind)}};
}

}  // namespace

void IndexDeleter::operator()(Index* index) const {
  index->~Index();
  allocator->deallocate(index, size);
}

Result<void> validate(const SpatialIndexDef& def) {
  if (def.kind > SpatialIndexKind::bsp_tree) {
    return make_error(ErrorCode::invalid_argument, "there is no spatial index of kind ", static_cast<int>(def.kind));
  }
  if (def.cell_size != 0 && !(def.cell_size >= min_shape_size && def.cell_size <= max_shape_size)) {
    return make_error(ErrorCode::invalid_argument, "the cell size is ", def.cell_size, ", but must be zero or from ",
                      min_shape_size, " to ", max_shape_size);
  }
  return {};
}

IndexPointer make_index(const SpatialIndexDef& def) {
  const SpatialIndexDef complete{def.kind, def.cell_size, allocator_or_default(def.allocator)};
  switch (def.kind) {
    case SpatialIndexKind::hashed_grid:
    case SpatialIndexKind::hierarchical_grid:
      return make<Grid>(complete);
    case SpatialIndexKind::quadtree:
    case SpatialIndexKind::octree:
    case SpatialIndexKind::bsp_tree:
      return make<PartitionTree>(complete);
    default:
      return make<AabbTree>(complete);
  }
}

}  // namespace sinew
