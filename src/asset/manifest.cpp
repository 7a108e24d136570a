#include "asset/manifest.hpp"

#include <functional>

namespace sinew {
namespace {

template <class Small>
void write_byte(Small value, ByteWriter& writer) {
  writer.write(static_cast<std::uint8_t>(value));
}

template <class Small>
Small read_byte(ByteReader& reader) {
  return static_cast<Small>(reader.read<std::uint8_t>());
}

void write_clip_entry(const Manifest::ClipEntry& entry, ByteWriter& writer) {
  write_reference(entry.file, writer);
  writer.write_string(entry.name);
  writer.write(entry.duration);
}

Manifest::ClipEntry read_clip_entry(ByteReader& reader) {
  return {.file = read_reference(reader), .name = reader.read_string(), .duration = reader.read<float>()};
}

void write_sampler(const TextureSampler& sampler, ByteWriter& writer) {
  write_byte(sampler.wrap_u, writer);
  write_byte(sampler.wrap_v, writer);
  write_byte(sampler.magnify, writer);
  write_byte(sampler.minify, writer);
  write_byte(sampler.mipmaps, writer);
}

TextureSampler read_sampler(ByteReader& reader) {
  return {.wrap_u = read_byte<TextureWrap>(reader),
          .wrap_v = read_byte<TextureWrap>(reader),
          .magnify = read_byte<TextureFilter>(reader),
          .minify = read_byte<TextureFilter>(reader),
          .mipmaps = read_byte<bool>(reader)};
}

void write_material(const Manifest::MaterialEntry& entry, ByteWriter& writer) {
  const Material& material = entry.material;
  writer.write_string(material.name);
  writer.write(material.base_color);
  write_sampler(material.base_color_sampler, writer);
  write_byte(material.alpha_mode, writer);
  writer.write(material.alpha_cutoff);
  write_byte(material.double_sided, writer);
  writer.write<std::int32_t>(entry.texture);
}

Manifest::MaterialEntry read_material(ByteReader& reader) {
  return {.material = {.name = reader.read_string(),
                       .base_color = reader.read<Vec4>(),
                       .base_color_sampler = read_sampler(reader),
                       .alpha_mode = read_byte<AlphaMode>(reader),
                       .alpha_cutoff = reader.read<float>(),
                       .double_sided = read_byte<bool>(reader)},
          .texture = reader.read<std::int32_t>()};
}

void write_text(const std::string& text, ByteWriter& writer) { writer.write_string(text); }

void write_node(const PrefabNode& node, ByteWriter& writer) {
  writer.write_string(node.name);
  writer.write<std::int32_t>(node.source_index);
  writer.write<std::int32_t>(node.parent);
  writer.write(node.local);
  writer.write<std::int32_t>(node.joint);
  write_list(node.tags, writer, write_text);
}

PrefabNode read_node(ByteReader& reader) {
  return {.name = reader.read_string(),
          .source_index = reader.read<std::int32_t>(),
          .parent = reader.read<std::int32_t>(),
          .local = reader.read<Transform>(),
          .joint = reader.read<std::int32_t>(),
          .tags = read_list(reader, std::mem_fn(&ByteReader::read_string))};
}

void write_part(const Manifest::PartEntry& entry, ByteWriter& writer) {
  const PrefabPart& part = entry.part;
  for (const std::int32_t index : {part.node, part.primitive, part.material, part.binding, part.first_morph}) {
    writer.write(index);
  }
  writer.write<std::int32_t>(entry.mesh);
}

Manifest::PartEntry read_part(ByteReader& reader) {
  return {.part = {.node = reader.read<std::int32_t>(),
                   .primitive = reader.read<std::int32_t>(),
                   .material = reader.read<std::int32_t>(),
                   .binding = reader.read<std::int32_t>(),
                   .first_morph = reader.read<std::int32_t>()},
          .mesh = reader.read<std::int32_t>()};
}

void write_provenance(const Provenance& provenance, ByteWriter& writer) {
  writer.write(provenance.settings);
  write_list(provenance.inputs, writer, write_reference);
  write_list(provenance.warnings, writer, write_text);
}

Provenance read_provenance(ByteReader& reader) {
  return {.settings = reader.read<std::uint64_t>(),
          .inputs = read_list(reader, read_reference),
          .warnings = read_list(reader, std::mem_fn(&ByteReader::read_string))};
}

}  // namespace

void write_manifest(const Manifest& manifest, ByteWriter& writer) {
  writer.write_string(manifest.name);
  write_reference(manifest.skeleton, writer);
  write_list(manifest.clips, writer, write_clip_entry);
  write_list(manifest.bindings, writer, write_reference);
  write_list(manifest.meshes, writer, write_reference);
  write_list(manifest.textures, writer, write_reference);
  write_list(manifest.materials, writer, write_material);
  write_list(manifest.nodes, writer, write_node);
  write_list(manifest.parts, writer, write_part);
  write_list(manifest.colliders, writer, write_reference);
  write_provenance(manifest.provenance, writer);
}

Result<Manifest> read_manifest(ByteReader& reader) {
  Manifest manifest{.name = reader.read_string(),
                    .skeleton = read_reference(reader),
                    .clips = read_list(reader, read_clip_entry),
                    .bindings = read_list(reader, read_reference),
                    .meshes = read_list(reader, read_reference),
                    .textures = read_list(reader, read_reference),
                    .materials = read_list(reader, read_material),
                    .nodes = read_list(reader, read_node),
                    .parts = read_list(reader, read_part),
                    .colliders = read_list(reader, read_reference),
                    .provenance = read_provenance(reader)};
  SINEW_TRY(check_finished(reader));
  for (const Manifest::MaterialEntry& entry : manifest.materials) {
    if (entry.texture < -1 || entry.texture >= std::ssize(manifest.textures)) {
      return make_error(ErrorCode::malformed, "a material names texture ", entry.texture, ", which it does not list");
    }
  }
  for (const Manifest::PartEntry& entry : manifest.parts) {
    if (entry.mesh < 0 || entry.mesh >= std::ssize(manifest.meshes)) {
      return make_error(ErrorCode::malformed, "a part names mesh ", entry.mesh, ", which it does not list");
    }
  }
  return manifest;
}

}  // namespace sinew
