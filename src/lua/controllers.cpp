#include "lua/controllers.hpp"

#include <algorithm>
#include <lua.hpp>

#include "sinew/anim/masks.hpp"

namespace sinew::lua {
namespace {

Result<void> read_named_weights(const Type& /*type*/, Call& call, int index, void* value) {
  lua_State* lua = call.lua();
  if (!lua_istable(lua, index)) return unexpected_value(call, index, "a table of weights by name");
  auto& entries = static_cast<NamedWeights*>(value)->entries;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) return unexpected_value(call, -2, "names for keys, like {spine = 1}");
    auto& [name, weight] = entries.emplace_back(call.string_at(-2), 0);
    const Result<void> read = type_for<float>()->read(*type_for<float>(), call, lua_gettop(lua), &weight);
    if (!read) return with_context(name, read.error());
  }
  std::sort(entries.begin(), entries.end());
  return {};
}

std::vector<MaskEntry> mask_entries(const NamedWeights& weights) {
  std::vector<MaskEntry> entries;
  entries.reserve(weights.entries.size());
  for (const auto& [name, weight] : weights.entries) entries.push_back({name, weight});
  return entries;
}

const Type* class_of(const Controller* controller) {
  if (dynamic_cast<const ClipPlayer*>(controller) != nullptr) return type_for<Ref<ClipPlayer>>();
  if (dynamic_cast<const StateMachine*>(controller) != nullptr) return type_for<Ref<StateMachine>>();
  if (dynamic_cast<const IkController*>(controller) != nullptr) return type_for<Ref<IkController>>();
  if (dynamic_cast<const Ragdoll*>(controller) != nullptr) return type_for<Ref<Ragdoll>>();
  if (dynamic_cast<const FootPlacement*>(controller) != nullptr) return type_for<Ref<FootPlacement>>();
  if (dynamic_cast<const SpringBones*>(controller) != nullptr) return type_for<Ref<SpringBones>>();
  return type_for<Ref<Controller>>();
}

Skin& driven_skin(Call& call) { return skin_of(call.session(), call.self().id_as<InstanceId>()); }

std::vector<Ref<Controller>> list_controllers(Call& call, InstanceId instance) {
  std::vector<Ref<Controller>> list;
  for (const std::shared_ptr<Controller>& controller : skin_of(call.session(), instance).controllers()) {
    list.push_back({hold_controller(instance, controller)});
  }
  return list;
}

}  // namespace

SINEW_LUA_TYPE(NamedWeights, {.name = "table<string,number>", .read = read_named_weights})
SINEW_LUA_TYPE(Ref<Controller>, world_object_type("Controller", is_still_attached))
SINEW_LUA_CHOICE(LayerMode, "override", "additive")
SINEW_LUA_RECORD(ScriptLayerDef, it.layer.order, it.layer.weight, it.joint_mask, it.morph_mask, it.layer.mode,
                 it.layer.fade_in, it.layer.detach_when_finished, it.layer.fade_out)

Skin& skin_of(Session& session, InstanceId instance) {
  return **session.scene->skin(session.scene->instance(instance)->skin);
}

bool is_still_attached(Session& session, const Held& controller) {
  const auto instance = controller.id_as<InstanceId>();
  return session.scene->contains(instance) &&
         skin_of(session, instance).is_attached(*static_cast<const Controller*>(controller.object.get()));
}

Type controller_type(std::string_view name, ExistenceTest exists) {
  return world_object_type(name, exists, type_for<Ref<Controller>>());
}

Held hold_controller(InstanceId instance, const std::shared_ptr<Controller>& controller) {
  return {id_bits(instance), controller, class_of(controller.get())};
}

Result<void> make_masks(const Skeleton& skeleton, const Masks& masks, std::vector<float>& joint_mask,
                        std::vector<float>& morph_mask) {
  if (masks.joint_mask) {
    SINEW_ASSIGN(joint_mask, make_joint_mask(skeleton, mask_entries(*masks.joint_mask)));
  }
  if (masks.morph_mask) {
    SINEW_ASSIGN(morph_mask, make_morph_mask(skeleton, mask_entries(*masks.morph_mask)));
  }
  return {};
}

Result<void> attach_layer(Skin& skin, const std::shared_ptr<Controller>& controller, const ScriptLayerDef& def) {
  LayerDef layer = def.layer;
  SINEW_TRY(make_masks(*skin.skeleton(), def, layer.joint_mask, layer.morph_mask));
  return skin.attach(controller, layer);
}

void add_controllers(Api& api) {
  api.add<InstanceId>({{"controllers()", "Those that are attached, lowest first.", list_controllers}});
  api.add<Ref<Controller>>({
      {"instance", "The one that it drives.", [](Call& call) { return call.self().id_as<InstanceId>(); }},
      {"weight()", "Its layer's weight now.",
       [](Call& call) { return driven_skin(call).weight(receiver<Controller>(call)); }},
      {"set_weight(weight, seconds?)", "Eases its layer's weight, which is from 0 to 1.",
       [](Call& call, float weight, float seconds) {
         return driven_skin(call).set_weight(receiver<Controller>(call), weight, seconds);
       }},
      {"fade_out(seconds)", "Eases its weight to 0, and then detaches it.",
       [](Call& call, float seconds) { return driven_skin(call).fade_out(receiver<Controller>(call), seconds); }},
      {"detach()", "Ends it at once.", [](Call& call) { return driven_skin(call).detach(receiver<Controller>(call)); }},
      {"is_finished()", "Whether it has played to its end.", direct<&Controller::is_finished>},
  });
}

}  // namespace sinew::lua
