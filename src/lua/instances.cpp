#include <lua.hpp>

#include "lua/controllers.hpp"

namespace sinew::lua {

struct ScriptInstanceDef {
  std::string_view prefab;
  InstanceDef rest;
  Callback on_ready;
};

/// `instance.tag`. It has the instance's id.
struct Tags;
/// A node or a controller.
struct TaggedThing : Held {};

namespace {

void push_tagged_thing(const Type& /*type*/, Call& call, const void* value) {
  const Type& any_object = *type_for<Ref<Controller>>();
  any_object.push(any_object, call, value);
}

}  // namespace

SINEW_LUA_TYPE(InstanceId, id_type("Instance", scene_contains<InstanceId>))
SINEW_LUA_TYPE(Ref<Tags>, world_object_type("Tags", nullptr))
SINEW_LUA_TYPE(TaggedThing, {.name = "sinew.ClipPlayer|sinew.Node", .push = push_tagged_thing})
SINEW_LUA_RECORD(ScriptInstanceDef, it.prefab, it.rest.root, it.rest.is_solid, it.rest.collider, it.on_ready)
SINEW_LUA_RECORD(RootMotion, it.translation, it.yaw)

namespace {

Result<InstanceId> create_instance(Call& call, const ScriptInstanceDef& def) {
  Session& session = call.session();
  InstanceDef whole = def.rest;
  SINEW_ASSIGN(whole.prefab, session.load_prefab(def.prefab));
  SINEW_ASSIGN(const Instance instance, session.scene->create_instance(whole));
  if (def.on_ready.is_given) {
    const std::int64_t key = ++session.last_key;
    const auto keep = [&] { lua_rawseti(call.lua(), Call::world_table, key); };  // It is on top of the stack.
    if (call.protect(keep)) session.pending.push_back({instance.id, key});
  }
  return instance.id;
}

Result<std::vector<TaggedThing>> find_tagged(Call& call, std::string_view tag) {
  const auto instance = call.self().id_as<InstanceId>();
  SINEW_ASSIGN(const Tagged tagged, scene_of(call).find_tagged(instance, tag));
  std::vector<TaggedThing> things;
  things.reserve(tagged.controllers.size() + tagged.nodes.size());
  for (const auto& controller : tagged.controllers) things.push_back({hold_controller(instance, controller)});
  for (const NodeId node : tagged.nodes) things.push_back({{.id = id_bits(node), .type = type_for<NodeId>()}});
  return things;
}

}  // namespace

void add_instances(Api& api) {
  api.add<WorldRef>({{"create_instance(def)",
                      "`prefab` is a source or a compiled folder. `on_ready` gets the instance.", create_instance}});
  api.add<InstanceId>({
      {"root", "Place the instance by placing this.",
       [](Call& call, InstanceId instance) { return scene_of(call).instance(instance)->root; }},
      {"body", "The static body with the prefab's colliders, if it has any.",
       [](Call& call, InstanceId instance) {
         const BodyId body = scene_of(call).instance(instance)->body;
         return body ? std::optional(body) : std::nullopt;
       }},
      {"tag", "Its controllers and nodes, by tag or by name.",
       [](Call&, InstanceId instance) { return Ref<Tags>{{.id = id_bits(instance)}}; }},
      {"destroy()", "Its nodes and controllers go too.", direct<&Scene::destroy_instance>},
      {"find_node(tag)", "The first node with this name or tag, which must exist.", direct<&Scene::find_node>},
      {"add_tag(tag, node)", "Tags any node, for this instance alone.", direct<&Scene::add_tag>},
      {"remove_tag(tag, node)", "Undoes `add_tag`.", direct<&Scene::remove_tag>},
      {"joint_names()", "Of its skeleton, parents first.",
       [](Call& call, InstanceId instance) {
         return copy_of(skin_of(call.session(), instance).skeleton()->joint_names());
       }},
      {"root_motion()", "Its travel in the last tick, in the model's space.",
       [](Call& call, InstanceId instance) { return skin_of(call.session(), instance).root_motion(); }},
      {"set_update_interval(interval, phase?)", "For a distant character: animates one tick in `interval`.",
       [](Call& call, InstanceId instance, int interval, std::uint32_t phase) {
         return skin_of(call.session(), instance).set_update_interval(interval, phase);
       }},
  });
  api.add<Ref<Tags>>({{"__index(tag)", "Controllers and then nodes. It may be empty.", find_tagged}});
}

}  // namespace sinew::lua
