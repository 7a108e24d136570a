#include "core/float_mode.hpp"
#include "physics/lookup.hpp"
#include "physics/materials.hpp"

namespace sinew {

Result<SurfaceMaterial> World::material(ShapeId shape) const {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  return material_of(state_->bodies().colliders()[index]);
}

Result<void> World::set_material(ShapeId shape, const SurfaceMaterial& material) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  const StandardFloatMode mode;
  SINEW_TRY(check(material));
  if (material != material_of(state_->bodies().colliders()[index])) state_->set_material(index, material);
  return {};
}

Result<void> World::set_contact_hook(ShapeId shape, bool has_contact_hook) {
  SINEW_ASSIGN(const std::int32_t index, find(*state_, shape));
  if (state_->bodies().colliders()[index].has_contact_hook == has_contact_hook) return {};
  const StandardFloatMode mode;
  state_->bodies().set_contact_hook(index, has_contact_hook);
  state_->refilter(index);
  return {};
}

}  // namespace sinew
