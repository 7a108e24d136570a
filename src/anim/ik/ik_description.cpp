#include "anim/ik/ik_description.hpp"

#include "anim/def_fields.hpp"
#include "core/errors.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

template <>
struct Fields<LimbDef> {
  static void visit(auto& def, auto& visit) { visit(def.upper, def.middle, def.end, def.hinge_axis); }
};
template <>
struct Fields<TwoBoneIkDef> {
  static void visit(auto& def, auto& visit) { visit(def.limb, def.softness); }
};
template <>
struct Fields<AimIkDef> {
  static void visit(auto& def, auto& visit) { visit(def.joints, def.forward, def.up, def.origin, def.max_angle); }
};
template <>
struct Fields<ChainIkDef> {
  static void visit(auto& def, auto& visit) { visit(def.root, def.end, def.iterations); }
};
template <>
struct Fields<FootPlacementDef> {
  static void visit(auto& def, auto& visit) {
    visit(def.pelvis, def.legs, def.max_rise, def.max_drop, def.ankle_height, def.max_tilt, def.smoothing,
          def.ground_moves);
  }
};

namespace {

enum class IkSolver : std::uint8_t { two_bone, aim, chain };

std::vector<std::byte> bytes_of(const auto&... fields) {
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  FieldWriter{writer}(fields...);
  return bytes;
}

template <class Def, class Made>
RemadeController remake_from(const ControllerRecipe& recipe, ByteReader& reader, Def def,
                             Result<std::shared_ptr<Made>> (*make)(const Def&)) {
  FieldReader{reader}(def);
  if (!reader.ok()) return damaged_recipe();
  def.skeleton = recipe.skeleton;
  def.allocator = recipe.allocator;
  SINEW_ASSIGN(auto controller, make(def));
  return controller;
}

}  // namespace

ik::Description::Description(std::span<const std::byte> bytes, Allocator* allocator)
    : bytes_(bytes.begin(), bytes.end(), allocator_or_default(allocator)), hash_(hash_bytes(bytes)) {}

ik::Description::Description(const TwoBoneIkDef& def) : Description(bytes_of(IkSolver::two_bone, def), def.allocator) {}
ik::Description::Description(const AimIkDef& def) : Description(bytes_of(IkSolver::aim, def), def.allocator) {}
ik::Description::Description(const ChainIkDef& def) : Description(bytes_of(IkSolver::chain, def), def.allocator) {}
ik::Description::Description(const FootPlacementDef& def) : Description(bytes_of(def), def.allocator) {}

RemadeController remake_ik(const ControllerRecipe& recipe) {
  ByteReader reader(recipe.bytes);
  switch (reader.read<IkSolver>()) {
    case IkSolver::two_bone:
      return remake_from(recipe, reader, TwoBoneIkDef{}, make_two_bone_ik);
    case IkSolver::aim:
      return remake_from(recipe, reader, AimIkDef{}, make_aim_ik);
    case IkSolver::chain:
      return remake_from(recipe, reader, ChainIkDef{}, make_chain_ik);
  }
  return damaged_recipe();
}

RemadeController remake_foot_placement(const ControllerRecipe& recipe, const GroundQuery& ground) {
  ByteReader reader(recipe.bytes);
  return remake_from(recipe, reader, FootPlacementDef{.ground = ground}, FootPlacement::create);
}

}  // namespace sinew
