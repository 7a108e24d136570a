#include "scene/world_feet.hpp"

#include "core/errors.hpp"
#include "physics/simulation.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

WorldFeet::WorldFeet(World& world, LayerBits ground_layers)
    : world_(RagdollRoster::of(world)), ground_layers_(ground_layers) {}

Result<std::shared_ptr<WorldFeet>> WorldFeet::create(World& world, FootPlacementDef def, LayerBits ground_layers) {
  const std::pmr::polymorphic_allocator<> allocator(allocator_or_default(def.allocator));
  auto made = std::allocate_shared<WorldFeet>(allocator, world, ground_layers);
  def.ground = [feet = made.get()](Vec3 from, Vec3 to) { return feet->find_ground(from, to); };
  SINEW_ASSIGN(made->feet_, FootPlacement::create(def));
  return made;
}

RemadeController WorldFeet::remake(const ControllerRecipe& recipe, World& world) {
  ByteReader reader(recipe.bytes);
  const std::pmr::polymorphic_allocator<> allocator(allocator_or_default(recipe.allocator));
  auto made = std::allocate_shared<WorldFeet>(allocator, world, reader.read<LayerBits>());
  if (!reader.ok()) return damaged_recipe();
  const ControllerRecipe inner{
      .bytes = reader.read_bytes(reader.remaining()), .skeleton = recipe.skeleton, .allocator = recipe.allocator};
  const GroundQuery ground = [feet = made.get()](Vec3 from, Vec3 to) { return feet->find_ground(from, to); };
  SINEW_ASSIGN(const std::shared_ptr<Controller> feet, remake_foot_placement(inner, ground));
  made->feet_ = std::static_pointer_cast<FootPlacement>(feet);
  return made;
}

void WorldFeet::set_filter(LayerBits mask, std::uint32_t group) {
  mask_ = mask;
  group_ = group;
}

Result<void> WorldFeet::set_model_to_world(const Mat3x4& model_to_world) {
  return feet_->set_model_to_world(model_to_world);
}

void WorldFeet::update_all(std::span<const ControllerTask> tasks, float dt) {
  for (const ControllerTask& task : tasks) static_cast<WorldFeet*>(task.controller)->update(dt, *task.pose, task.blend);
}

// A body that the ray starts inside is a wall, or the character's own, and not ground.
std::optional<GroundHit> WorldFeet::find_ground(Vec3 from, Vec3 to) const {
  const std::shared_ptr<RagdollRoster> world = world_.lock();
  if (!world || (mask_ & ground_layers_) == 0) return std::nullopt;
  const auto is_no_character = [&bodies = world->simulation->bodies()](const ShapeRef& shape) {
    const Kinship& kinship = bodies.kinship(static_cast<std::int32_t>(shape.body.index));
    return kinship.family == 0 && !kinship.is_mover;
  };
  QueryFilter filter{.mask = mask_ & ground_layers_, .group = group_, .accept = is_no_character};
  for (int tries = 0; tries < 2; ++tries) {
    const Result<std::optional<QueryHit>> hit = world->queries.cast_ray({from, to - from}, filter);
    if (!hit || !*hit) break;
    if ((*hit)->fraction > 0) return GroundHit{(*hit)->point, (*hit)->normal};
    filter.ignored_body = (*hit)->body;
  }
  return std::nullopt;
}

void WorldFeet::save(ByteWriter& writer) const {
  writer.write(mask_);
  writer.write(group_);
  feet_->save(writer);
}

Result<void> WorldFeet::restore(ByteReader& reader) {
  const auto mask = reader.read<LayerBits>();
  const auto group = reader.read<std::uint32_t>();
  SINEW_TRY(feet_->restore(reader));
  set_filter(mask, group);
  return {};
}

void WorldFeet::describe(ControllerDescription& description) const {
  feet_->describe(description);
  const std::span<const std::byte> layers = std::as_bytes(std::span(&ground_layers_, 1));
  description.bytes.insert(description.bytes.begin(), layers.begin(), layers.end());
}

std::uint64_t WorldFeet::description_hash() const {
  return hash_bytes(std::as_bytes(std::span(&ground_layers_, 1)), feet_->description_hash());
}

}  // namespace sinew
