// A script names a ragdoll's part by a joint that it moves.

#include "lua/controllers.hpp"

namespace sinew::lua {

struct ScriptRagdollDef {
  std::optional<std::string_view> description;
  RagdollDef rest;
};

using PartName = std::optional<std::string_view>;

struct ScriptRagdollParts {
  PartName first;
  bool is_alone = false;
};

struct ScriptRagdollHit {
  PartName part;
  RagdollHit rest;
};

struct ScriptRagdollPart {
  InstanceId instance;
  Ref<Ragdoll> ragdoll;
  std::string part;
};

namespace {

bool ragdoll_exists(Session& session, const Held& ragdoll) {
  return is_still_attached(session, ragdoll) &&
         static_cast<const Ragdoll*>(static_cast<const Controller*>(ragdoll.object.get()))->exists();
}

}  // namespace

SINEW_LUA_TYPE(Ref<Ragdoll>, controller_type("Ragdoll", ragdoll_exists))
SINEW_LUA_CHOICE(RagdollMode, "animated", "powered", "limp")
SINEW_LUA_RECORD(ScriptRagdollDef, it.description, it.rest.velocity, it.rest.mode, it.rest.strength,
                 it.rest.pelvis_strength, it.rest.mass, it.rest.order, it.rest.linear_damping, it.rest.angular_damping,
                 it.rest.friction, it.rest.group, it.rest.layers, it.rest.mask, it.rest.user_value,
                 it.rest.joint_friction, it.rest.teleport_speed)
SINEW_LUA_RECORD(ScriptRagdollParts, it.first, it.is_alone)
SINEW_LUA_RECORD(ScriptRagdollHit, it.part, it.rest.impulse, it.rest.point, it.rest.weakness, it.rest.recovery)
SINEW_LUA_RECORD(ScriptRagdollPart, it.instance, it.ragdoll, it.part)
SINEW_LUA_RECORD(GetUpDef, it.face_up_clip, it.face_down_clip, it.play, it.mode, it.fade)

namespace {

Result<Ref<Ragdoll>> create_ragdoll(Call& call, InstanceId instance, const ScriptRagdollDef& def) {
  RagdollDef whole = def.rest;
  if (def.description) {
    SINEW_ASSIGN(const std::filesystem::path file, to_path(*def.description));
    SINEW_ASSIGN(RagdollDescription description, load_ragdoll(file, call.session().files.get()));
    whole.description = std::make_shared<RagdollDescription>(std::move(description));
  }
  return controller_ref(instance, scene_of(call).create_ragdoll(instance, whole));
}

std::optional<Ref<Ragdoll>> ragdoll_if_any(Call& call, InstanceId instance) {
  const Result<Ref<Ragdoll>> ragdoll = controller_ref(instance, scene_of(call).ragdoll(instance));
  return ragdoll ? std::optional(*ragdoll) : std::nullopt;
}

std::optional<ScriptRagdollPart> part_of_body(Call& call, BodyId body) {
  const std::optional<InstancePart> found = scene_of(call).find_ragdoll_part(body);
  const std::optional<Ref<Ragdoll>> ragdoll = found ? ragdoll_if_any(call, found->instance) : std::nullopt;
  if (!ragdoll) return std::nullopt;
  return ScriptRagdollPart{found->instance, *ragdoll, found->ragdoll->description().parts[found->part].joint};
}

Result<int> part_index(Call& call, PartName name) { return name ? receiver<Ragdoll>(call).find_part(*name) : 0; }

std::vector<std::string> ragdoll_part_names(Call& call) {
  std::vector<std::string> names;
  for (const RagdollPart& part : receiver<Ragdoll>(call).description().parts) names.push_back(part.joint);
  return names;
}

template <class Id, auto list>
Result<Id> piece_of_part(Call& call, PartName name) {
  SINEW_ASSIGN(const int part, part_index(call, name));
  return (receiver<Ragdoll>(call).*list)()[part];
}

template <class Value, auto getter>
Result<Value> state_of_part(Call& call, PartName name) {
  SINEW_ASSIGN(const int part, part_index(call, name));
  return (receiver<Ragdoll>(call).*getter)(part);
}

Result<void> set_ragdoll_mode(Call& call, RagdollMode mode, ScriptRagdollParts parts, std::optional<float> fade) {
  SINEW_ASSIGN(const int first, part_index(call, parts.first));
  auto& ragdoll = receiver<Ragdoll>(call);
  const RagdollParts which{first, parts.is_alone};
  return fade ? ragdoll.set_mode(mode, which, *fade) : ragdoll.set_mode(mode, which);
}

Result<void> set_ragdoll_strength(Call& call, float strength, ScriptRagdollParts parts) {
  SINEW_ASSIGN(const int first, part_index(call, parts.first));
  return receiver<Ragdoll>(call).set_strength(strength, {first, parts.is_alone});
}

Result<void> hit_ragdoll(Call& call, ScriptRagdollHit hit) {
  SINEW_ASSIGN(hit.rest.part, part_index(call, hit.part));
  return receiver<Ragdoll>(call).hit(hit.rest);
}

}  // namespace

void add_ragdolls(Api& api) {
  api.add<InstanceId>({
      {"create_ragdoll(def?)", "Fitted to the model, unless `description` names a `.ragdoll.json` file.",
       create_ragdoll},
      {"ragdoll", "If it has one.", ragdoll_if_any},
      {"get_up(def?)", "Moves the root to where the ragdoll lies, and eases into a clip.", direct<&Scene::get_up>},
  });
  api.add<BodyId>({{"ragdoll_part()", "Whose part it is, if anyone's.", part_of_body}});
  api.add<Ref<Ragdoll>>({
      {"destroy()", "Takes its bodies out of the world.", direct<&Ragdoll::destroy>},
      {"parts()", "The names of their joints. Where a part may be left out, it is the first.", ragdoll_part_names},
      {"body(part?)", "It can be pushed and joined like any other.", piece_of_part<BodyId, &Ragdoll::bodies>},
      {"joint(part)", "To its parent. Destroy it to sever a limb.", piece_of_part<JointId, &Ragdoll::joints>},
      {"mode(part?)", "As it was set.", state_of_part<RagdollMode, &Ragdoll::mode>},
      {"set_mode(mode, parts?, fade?)", "Of all its parts, or of a branch.", set_ragdoll_mode},
      {"strength(part?)", "Of its motor.", state_of_part<float, &Ragdoll::strength>},
      {"set_strength(strength, parts?)", "From 0 to 100, where 1 is about as strong as muscle.", set_ragdoll_strength},
      {"pelvis_strength()", "Of the spring that holds a powered pelvis.", direct<&Ragdoll::pelvis_strength>},
      {"set_pelvis_strength(strength)", "At 0 the character falls.", direct<&Ragdoll::set_pelvis_strength>},
      {"hit(hit)", "A blow that it reels from. A hard punch is about 30 N s.", hit_ragdoll},
      {"is_recovering()", "From a hit, or into the animation.", direct<&Ragdoll::is_recovering>},
      {"is_face_up()", "Whether its belly points upwards.", direct<&Ragdoll::is_face_up>},
      {"speed()", "Of its parts, in m/s. Under about 0.2 a fall is over.", direct<&Ragdoll::speed>},
      {"teleport()", "Makes the root's next move a jump, which pushes nothing.", direct<&Ragdoll::teleport>},
  });
}

}  // namespace sinew::lua
