#include "sinew/asset/prefab.hpp"

#include <utility>

#include "asset/texture_check.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

template <class... Parts>
Error invalid(const Parts&... parts) {
  return make_error(ErrorCode::invalid_argument, parts...);
}

bool is_below(int index, std::size_t count) { return index >= 0 && std::cmp_less(index, count); }

template <class Enum>
bool is_at_most(Enum value, Enum last) {
  return value >= Enum{} && value <= last;
}

bool is_same(const std::shared_ptr<const Skeleton>& a, const std::shared_ptr<const Skeleton>& b) {
  return a->content_hash() == b->content_hash();
}

Result<void> check_animation(const Prefab& prefab) {
  if (!prefab.skeleton) return invalid("it has no skeleton");
  if (!prefab.clip_set) return invalid("it has no clip set");
  if (!is_same(prefab.clip_set->skeleton(), prefab.skeleton)) return invalid("its clip set is on another skeleton");
  const std::span<const BoundClip> bound = prefab.clip_set->clips();
  if (bound.size() != prefab.clips.size()) {
    return invalid("it has ", prefab.clips.size(), " clips, but its clip set has ", bound.size());
  }
  for (std::size_t i = 0; i < bound.size(); ++i) {
    if (bound[i].clip() != prefab.clips[i]) return invalid("clip ", i, " is not the one in its clip set");
  }
  for (std::size_t i = 0; i < prefab.bindings.size(); ++i) {
    if (!prefab.bindings[i] || !is_same(prefab.bindings[i]->skeleton(), prefab.skeleton)) {
      return invalid("binding ", i, " is null or on another skeleton");
    }
  }
  return {};
}

Result<void> check_materials(const Prefab& prefab) {
  for (const Material& material : prefab.materials) {
    const TextureSampler& sampler = material.base_color_sampler;
    if (!is_finite(material.base_color) || !is_finite(material.alpha_cutoff)) {
      return invalid("material \"", material.name, "\" has a colour or a cutoff that is not finite");
    }
    if (!is_at_most(material.alpha_mode, AlphaMode::blend) || !is_at_most(sampler.wrap_u, TextureWrap::clamp_to_edge) ||
        !is_at_most(sampler.wrap_v, TextureWrap::clamp_to_edge) ||
        !is_at_most(sampler.magnify, TextureFilter::nearest) || !is_at_most(sampler.minify, TextureFilter::nearest)) {
      return invalid("material \"", material.name, "\" has an unknown alpha, wrap or filter mode");
    }
    if (material.base_color_texture) SINEW_TRY(check_texture(*material.base_color_texture));
  }
  return {};
}

Result<void> check_nodes(const Prefab& prefab) {
  const std::span<const std::int16_t> joint_parents = prefab.skeleton->parents();
  for (std::size_t i = 0; i < prefab.nodes.size(); ++i) {
    const PrefabNode& node = prefab.nodes[i];
    if (node.parent != -1 && !is_below(node.parent, i)) {
      return invalid("node ", i, " has parent ", node.parent, ", which is not an earlier node");
    }
    if (!is_finite(node.local) || !(abs(dot(node.local.rotation, node.local.rotation) - 1) < 1e-3F)) {
      return invalid("node ", i, " has a transform that is not finite, or a rotation that is not of unit length");
    }
    if (node.joint == -1) continue;
    if (!is_below(node.joint, joint_parents.size())) {
      return invalid("node ", i, " is joint ", node.joint, ", but the skeleton has ", joint_parents.size());
    }
    const int wanted = joint_parents[node.joint];
    if (wanted < 0 ? node.parent >= 0 : node.parent < 0 || prefab.nodes[node.parent].joint != wanted) {
      return invalid("node ", i, " is a joint, but its parent is not that joint's parent");
    }
  }
  return {};
}

Result<void> check_part(const Prefab& prefab, const PrefabPart& part) {
  if (!part.mesh) return invalid("it has no mesh");
  if (!is_below(part.node, prefab.nodes.size())) return invalid("there is no node ", part.node);
  if (!is_below(part.material, prefab.materials.size())) return invalid("there is no material ", part.material);
  if (part.binding != -1) {
    if (!is_below(part.binding, prefab.bindings.size())) return invalid("there is no binding ", part.binding);
    const int slots = prefab.bindings[part.binding]->slot_count();
    if (part.mesh->slot_count() > slots || slots == 0) {
      return invalid("its mesh uses ", part.mesh->slot_count(), " slots, but its binding has ", slots);
    }
  } else if (part.mesh->slot_count() > 0) {
    return invalid("its mesh is skinned, but it has no binding");
  }
  const auto targets = std::ssize(part.mesh->def().morph_targets);
  if (targets == 0 ? part.first_morph != -1
                   : part.first_morph < 0 || part.first_morph + targets > prefab.skeleton->morph_count()) {
    return invalid("its ", targets, " morph targets cannot start at morph ", part.first_morph, " of ",
                   prefab.skeleton->morph_count());
  }
  return {};
}

Result<void> check_parts(const Prefab& prefab) {
  for (std::size_t i = 0; i < prefab.parts.size(); ++i) {
    const Result<void> checked = check_part(prefab, prefab.parts[i]);
    if (!checked) return with_context(concatenate("part ", i), checked.error());
  }
  return {};
}

Result<void> check_colliders(const Prefab& prefab) {
  for (std::size_t i = 0; i < prefab.colliders.size(); ++i) {
    const Shape& shape = prefab.colliders[i];
    if (shape.hull() || (shape.mesh() && shape.scale() == Vec3{1, 1, 1})) continue;
    return invalid("collider ", i, " is neither a hull nor an unscaled triangle mesh");
  }
  return {};
}

}  // namespace

Result<void> validate(const Prefab& prefab) {
  for (const auto check : {check_animation, check_materials, check_nodes, check_parts, check_colliders}) {
    const Result<void> checked = check(prefab);
    if (!checked) return with_context(concatenate("prefab \"", prefab.name, "\""), checked.error());
  }
  return {};
}

}  // namespace sinew
