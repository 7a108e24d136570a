// Skeletons, bindings, meshes, textures and colliders as bytes; anim/clip_codec.hpp does clips. A read takes all that
// is left in the reader, and goes through the same checks as data made in memory.
#pragma once

#include "sinew/asset/pieces.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

void write_skeleton(const Skeleton& skeleton, ByteWriter& writer);
Result<std::shared_ptr<const Skeleton>> read_skeleton(ByteReader& reader);

void write_binding(const SkinBinding& binding, ByteWriter& writer);
Result<std::shared_ptr<const SkinBinding>> read_binding(ByteReader& reader, std::shared_ptr<const Skeleton> skeleton);

void write_mesh(const Mesh& mesh, ByteWriter& writer);
Result<std::shared_ptr<const Mesh>> read_mesh(ByteReader& reader);

void write_texture(const Texture& texture, ByteWriter& writer);
Result<std::shared_ptr<const Texture>> read_texture(ByteReader& reader);

/// `shape` is a hull or a triangle mesh. Only its points and indices are stored; a read builds the rest again.
void write_collider(const Shape& shape, ByteWriter& writer);
Result<Shape> read_collider(ByteReader& reader);

/// The hull that has these vertices, as files store it.
Result<Shape> make_stored_hull(std::span<const Vec3> vertices);

}  // namespace sinew
