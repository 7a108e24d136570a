#include "lua/controllers.hpp"

namespace sinew::lua {

SINEW_LUA_TYPE(Ref<IkController>, controller_type("IkController"))
SINEW_LUA_TYPE(Ref<FootPlacement>, controller_type("FootPlacement"))
SINEW_LUA_RECORD(IkGoal, it.target, it.pole, it.rotation)
SINEW_LUA_RECORD(LimbDef, it.upper, it.middle, it.end, it.hinge_axis, it.end_is_loose)
SINEW_LUA_RECORD(TwoBoneIkDef, it.limb, it.softness)
SINEW_LUA_RECORD(AimIkDef, it.joints, it.forward, it.up, it.origin, it.max_angle)
SINEW_LUA_RECORD(ChainIkDef, it.root, it.end, it.iterations)
SINEW_LUA_RECORD(FootPlacementDef, it.pelvis, it.legs, it.max_rise, it.max_drop, it.ankle_height, it.max_tilt,
                 it.smoothing, it.ground_moves)

namespace {

template <class Def, auto make>
Result<Ref<IkController>> create_ik(Call& call, InstanceId instance, Def def, const ScriptLayerDef& layer) {
  def.skeleton = skin_of(call.session(), instance).skeleton();
  return attach(call, instance, make(def), layer);
}

Result<Ref<FootPlacement>> create_foot_placement(Call& call, InstanceId instance, const FootPlacementDef& def,
                                                 std::optional<LayerBits> ground_layers) {
  return controller_ref(instance,
                        scene_of(call).create_foot_placement(instance, def, ground_layers.value_or(all_layers)));
}

}  // namespace

void add_ik(Api& api) {
  api.add<InstanceId>({
      {"create_two_bone_ik(def, layer?)", "Attaches IK for an arm or a leg.",
       create_ik<TwoBoneIkDef, make_two_bone_ik>},
      {"create_aim_ik(def, layer?)", "Attaches IK for a head or a gun.", create_ik<AimIkDef, make_aim_ik>},
      {"create_chain_ik(def, layer?)", "Attaches IK for a tail or a spine.", create_ik<ChainIkDef, make_chain_ik>},
      {"create_foot_placement(def?, ground_layers?)", "Attaches IK that fits the feet to the world's shapes.",
       create_foot_placement},
  });
  api.add<Ref<FootPlacement>>(
      {{"snap()", "Takes the ground as it is, after a teleport.", direct<&FootPlacement::snap>}});
  api.add<Ref<IkController>>({
      {"set_goal(goal)", "In the model's space, which `instance.root:to_local` gives.",
       direct<&IkController::set_goal>},
      {"clear_goal()", "Lets go at once.", direct<&IkController::clear_goal>},
      {"goal()", "If it has one.", direct<&IkController::goal>},
  });
}

}  // namespace sinew::lua
