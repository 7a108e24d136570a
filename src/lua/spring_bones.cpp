#include "lua/controllers.hpp"

namespace sinew::lua {

SINEW_LUA_TYPE(Ref<SpringBones>, controller_type("SpringBones"))
SINEW_LUA_RECORD(SpringChainDef, it.root, it.stiffness, it.damping_ratio, it.drag, it.gravity_scale, it.max_angle,
                 it.radius, it.collides, it.tip)
SINEW_LUA_RECORD(SpringBonesDef, it.chains, it.teleport_speed)

void add_spring_bones(Api& api) {
  api.add<InstanceId>({{"create_spring_bones(def)", "Attaches joints that trail the animation: hair, tails and capes.",
                        [](Call& call, InstanceId instance, const SpringBonesDef& def) {
                          return controller_ref(instance, scene_of(call).create_spring_bones(instance, def));
                        }}});
  api.add<Ref<SpringBones>>({
      {"set_wind(wind)", "The air's velocity, in m/s.", direct<&SpringBones::set_wind>},
      {"reset()", "Starts again from the animated pose.", direct<&SpringBones::reset>},
  });
}

}  // namespace sinew::lua
