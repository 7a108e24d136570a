#include "lua/api.hpp"

namespace sinew::lua {

/// Copies, since a finaliser could step the world while they are being pushed.
struct ScriptEvents {
  std::vector<ContactEvent> contacts;
  std::vector<HitEvent> hits;
  std::vector<SensorEvent> sensors;
  std::vector<JointBreakEvent> broken_joints;
  std::vector<SleepEvent> sleep;
  std::vector<BodyEvent> lost_bodies;
};

struct ScriptAnimationEvent {
  InstanceId instance;
  std::uint64_t tick = 0;
  std::string name;
  ClipEventKind kind = ClipEventKind::point;
  float weight = 1;
  std::string clip;
};

SINEW_LUA_CHOICE(ContactEventKind, "end", "begin")
SINEW_LUA_CHOICE(SensorEventKind, "exit", "enter")
SINEW_LUA_CHOICE(ClipEventKind, "point", "begin", "end")
SINEW_LUA_RECORD(ContactEvent, it.kind, it.a, it.b)
SINEW_LUA_RECORD(HitEvent, it.a, it.b, it.point, it.normal, it.speed, it.impulse)
SINEW_LUA_RECORD(SensorEvent, it.kind, it.sensor, it.visitor)
SINEW_LUA_RECORD(JointBreakEvent, it.joint, it.body_a, it.body_b, it.user_value)
SINEW_LUA_RECORD(SleepEvent, it.body, it.user_value, it.is_asleep)
SINEW_LUA_RECORD(BodyEvent, it.body, it.user_value)
SINEW_LUA_RECORD(ScriptEvents, it.contacts, it.hits, it.sensors, it.broken_joints, it.sleep, it.lost_bodies)
SINEW_LUA_RECORD(ScriptAnimationEvent, it.instance, it.tick, it.name, it.kind, it.weight, it.clip)
SINEW_LUA_RECORD(Contact, it.a, it.b, it.normal, it.impulse, it.points[0].position, it.points[0].depth)

namespace {

ScriptEvents copy_events(Call& call) {
  const Events events = scene_of(call).events();
  return {copy_of(events.contacts),      copy_of(events.hits),  copy_of(events.sensors),
          copy_of(events.broken_joints), copy_of(events.sleep), copy_of(events.lost_bodies)};
}

std::vector<ScriptAnimationEvent> copy_animation_events(Call& call) {
  std::vector<ScriptAnimationEvent> list;
  for (const auto& [instance, tick, event] : scene_of(call).animation_events()) {
    list.push_back({instance, tick, std::string(event.name), event.kind, event.weight,
                    event.clip != nullptr ? event.clip->name() : ""});
  }
  return list;
}

Result<std::vector<Contact>> list_contacts(Call& call, BodyId body) {
  std::vector<Contact> contacts;
  SINEW_TRY(world_of(call).contacts_of(body, contacts));
  return contacts;
}

}  // namespace

void add_events(Api& api) {
  api.add<WorldRef>({
      {"events()", "What physics did in the ticks of the last step. What they name may have gone since.", copy_events},
      {"moved_bodies()", "Those that the last step simulated, once for each tick.",
       [](Call& call) { return copy_of(scene_of(call).events().moved_bodies); }},
      {"animation_events()", "The clips' events that fired in the last step.", copy_animation_events},
  });
  api.add<BodyId>({{"contacts()", "Each with its first point. The body's own shape is `a`.", list_contacts}});
}

}  // namespace sinew::lua
