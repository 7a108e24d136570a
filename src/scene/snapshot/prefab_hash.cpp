// Stored snapshots name their prefabs by this hash, so it must never change.
#include "scene/snapshot/prefab_hash.hpp"

#include <algorithm>

#include "core/write_packed.hpp"
#include "geometry/identity.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

void write_hashes(ByteWriter& writer, const auto&... arrays) {
  (writer.write(hash_bytes(std::as_bytes(std::span(arrays)))), ...);
}

void write_node(const PrefabNode& node, ByteWriter& writer) {
  writer.write_string(node.name);
  write_packed(writer, node.parent, node.local, node.joint, count_of(node.tags));
  for (const std::string& tag : node.tags) writer.write_string(tag);
}

void write_part(const PrefabPart& part, ByteWriter& writer) {
  const MeshDef& mesh = part.mesh->def();
  write_packed(writer, part.node, part.material, part.binding, part.first_morph, count_of(mesh.morph_targets));
  write_hashes(writer, mesh.positions, mesh.normals, mesh.tangents, mesh.texture_coordinates, mesh.colors, mesh.indices,
               mesh.slots, mesh.weights);
  for (const MorphTarget& target : mesh.morph_targets) {
    write_hashes(writer, target.positions, target.normals, target.tangents);
  }
}

void write_material(const Material& material, ByteWriter& writer) {
  const TextureSampler& sampler = material.base_color_sampler;
  write_packed(writer, material.base_color, material.alpha_mode, material.alpha_cutoff, as_byte(material.double_sided),
               sampler.wrap_u, sampler.wrap_v, sampler.magnify, sampler.minify, as_byte(sampler.mipmaps));
  if (!material.base_color_texture) return;
  writer.write(material.base_color_texture->width);
  write_hashes(writer, material.base_color_texture->pixels);
}

}  // namespace

std::uint64_t hash_prefab(const Prefab& prefab) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  write_packed(writer, prefab.skeleton->content_hash(), prefab.clip_set->content_hash(), count_of(prefab.nodes),
               count_of(prefab.bindings), count_of(prefab.parts), count_of(prefab.materials));
  for (const PrefabNode& node : prefab.nodes) write_node(node, writer);
  for (const auto& binding : prefab.bindings) write_hashes(writer, binding->joints(), binding->inverse_binds());
  for (const PrefabPart& part : prefab.parts) write_part(part, writer);
  for (const Material& material : prefab.materials) write_material(material, writer);
  for (const Shape& collider : prefab.colliders) {
    if (const Identity* identity = identity_of(collider))
      write_packed(writer, identity->content_hash, collider.scale());
  }
  return std::max<std::uint64_t>(hash_bytes(bytes), 1);
}

}  // namespace sinew
