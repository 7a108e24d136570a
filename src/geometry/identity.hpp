// How a snapshot names a hull, a mesh or a height field, and keeps it alive.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sinew/core/hash.hpp"
#include "sinew/geometry/shape.hpp"

namespace sinew {

struct Identity {
  std::uint64_t content_hash = 0;   ///< Stored snapshots hold it, so what it covers must never change.
  std::weak_ptr<const void> owner;  ///< Of the ConvexHull, TriangleMesh or HeightField.
};

/// Null if the shape is of a kind that shares nothing.
const Identity* identity_of(const Shape& shape);

/// `parts` are arrays with no padding.
template <class... Parts>
std::uint64_t hash_content(ShapeKind kind, const Parts&... parts) {
  auto hash = static_cast<std::uint64_t>(kind);
  ((hash = hash_bytes(std::as_bytes(std::span(parts)), hash)), ...);
  return hash;
}

}  // namespace sinew
