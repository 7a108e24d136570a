// Prefabs' colliders in a scene: a static body for each instance, which goes where its root does.
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_state.hpp"

namespace sinew {
namespace {

/// Scales that differ by less than this share are the same but for rounding.
constexpr float scale_tolerance = 1e-5F;

Result<void> rescale_solid(World& world, InstanceSolid& solid, Blueprint& blueprint, Vec3 scale) {
  if (max_component(abs(scale - solid.scale) - abs(solid.scale) * scale_tolerance) <= 0) return {};
  SINEW_ASSIGN(const std::span<const Shape> colliders, blueprint.colliders(scale.x < 0));
  std::vector<Shape> shapes;
  for (const Shape& collider : colliders) {
    SINEW_ASSIGN(shapes.emplace_back(), scaled(collider, abs(scale)));
  }
  const std::vector<ShapeId> old = *world.shapes_of(solid.body);
  ShapeDef def = old.empty() ? ShapeDef{} : *world.shape_def(old[0]);
  for (const Shape& shape : shapes) {
    def.shape = shape;
    SINEW_TRY(world.create_shape(solid.body, def));
  }
  for (const ShapeId shape : old) SINEW_TRY(world.destroy_shape(shape));
  solid.scale = scale;
  return {};
}

}  // namespace

void InstanceSolid::save(ByteWriter& writer) const {
  static_assert(sizeof(InstanceSolid) == 72, "Its fields are the stored format");
  writer.write(*this);
}

std::optional<InstanceSolid> InstanceSolid::load(ByteReader& reader) {
  const auto solid = reader.read<InstanceSolid>();
  return is_finite(solid.scale) && solid.is_out <= 1 ? std::optional(solid) : std::nullopt;
}

Result<BodyId> Scene::State::create_solid(const InstanceDef& def) {
  const std::vector<Shape>& colliders = def.prefab->colliders;
  if (!def.is_solid || colliders.empty() || def.root.body || (def.root.parent && tree.carrier_of(def.root.parent))) {
    return BodyId{};
  }
  ShapeDef shape = def.collider;
  shape.offset = {};
  BodyId body;
  for (const Shape& collider : colliders) {
    shape.shape = collider;
    if (!body) {
      SINEW_ASSIGN(body, world.create_body({.type = BodyType::static_body, .user_value = shape.user_value}, shape));
    } else if (const Result<ShapeId> made = world.create_shape(body, shape); !made) {
      static_cast<void>(world.destroy_body(body));
      return made.error();
    }
  }
  return body;
}

// Beside a body that carries the root, it would only be in that body's way.
void Scene::State::place_solid(InstanceId id, InstanceSolid& solid) {
  const InstanceState& instance = instances[id.index];
  const bool is_carried = static_cast<bool>(tree.carrier_of(instance.nodes.back()));
  const Mat3x4 root = is_carried ? to_mat3x4(diagonal({})) : tree.world_matrix(instance.nodes.back());
  if (root == solid.root || !world.contains(solid.body)) return;
  solid.root = root;
  const Transform place = to_transform(root);
  const bool follows = !is_carried && rescale_solid(world, solid, *instance.blueprint, place.scale) &&
                       world.set_transform(solid.body, {place.translation, place.rotation});
  if (follows == (solid.is_out == 0)) return;
  static_cast<void>(world.set_enabled(solid.body, follows));
  solid.is_out = follows ? 0 : 1;
}

void Scene::State::place_solids() {
  const StandardFloatMode float_mode;
  for (auto& [id, solid] : solids) place_solid(id, solid);
}

}  // namespace sinew
