#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sinew/spatial/spatial_index.hpp"
#include "spatial/index_entry.hpp"
#include "spatial/probe.hpp"

namespace sinew {

using ItemPairVisitor = FunctionRef<void(std::uint32_t a, std::uint32_t b)>;

/// What every kind of index does, behind the checks of SpatialIndex. The caller numbers the items, from zero and with
/// few gaps, and holds a StandardFloatMode. An index holds exactly the boxes that it is given.
class Index {
 public:
  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  virtual void insert(const IndexEntry& entry) = 0;
  /// An item that comes twice ends up with the later box.
  virtual void move(std::span<const IndexEntry> entries) = 0;
  virtual void remove(std::uint32_t item) = 0;
  virtual void rebuild() = 0;

  virtual Aabb bounds(std::uint32_t item) const = 0;
  /// Visits once each item whose key is within the limit, and returns the limit at the end.
  virtual float search(const Probe& probe, float limit, ProbeVisitor visit) const = 0;
  virtual void find_pairs(ItemPairVisitor visit) const = 0;
};

struct IndexDeleter {
  void operator()(Index* index) const;

  Allocator* allocator = nullptr;
  std::size_t size = 0;
};

using IndexPointer = std::unique_ptr<Index, IndexDeleter>;

Result<void> validate(const SpatialIndexDef& def);
/// `def` must be valid.
IndexPointer make_index(const SpatialIndexDef& def);

}  // namespace sinew
