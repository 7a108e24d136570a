// The parts of what scripts can use, a file for each, and the types that several of them share.
#pragma once

#include "lua/binding/function.hpp"
#include "lua/session.hpp"
#include "sinew/lua/module.hpp"

namespace sinew::lua {

void add_worlds(Api& api);
void add_instances(Api& api);
void add_nodes(Api& api);
void add_controllers(Api& api);
void add_clip_players(Api& api);
void add_state_machines(Api& api);
void add_ik(Api& api);
void add_shapes(Api& api);
void add_bodies(Api& api);
void add_joints(Api& api);
void add_forces(Api& api);
void add_particles(Api& api);
void add_queries(Api& api);
void add_events(Api& api);
void add_ragdolls(Api& api);
void add_movers(Api& api);
void add_spring_bones(Api& api);
void add_snapshots(Api& api);
void add_frames(Api& api);
void add_vectors(Api& api);

/// Its address is the registry's key for the LuaHost.
inline constexpr char host_key = 0;
/// Null if there is none.
LuaHost* host_of(Call& call);

using WorldRef = Ref<Session>;

const Type& type_of(Tag<Vec2>);
const Type& type_of(Tag<Vec3>);
const Type& type_of(Tag<Quat>);
const Type& type_of(Tag<RigidTransform>);
const Type& type_of(Tag<Transform>);
const Type& type_of(Tag<Ray>);
const Type& type_of(Tag<Shape>);
const Type& type_of(Tag<Plane>);
const Type& type_of(Tag<ShapeDef>);
const Type& type_of(Tag<ShapeRef>);
const Type& type_of(Tag<Inheritance>);
const Type& type_of(Tag<NodeDef>);
const Type& type_of(Tag<WorldRef>);
const Type& type_of(Tag<InstanceId>);
const Type& type_of(Tag<NodeId>);
const Type& type_of(Tag<BodyId>);
const Type& type_of(Tag<ShapeId>);
const Type& type_of(Tag<JointId>);
const Type& type_of(Tag<ParticleId>);

inline Scene& scene_of(Call& call) { return *call.session().scene; }
inline World& world_of(Call& call) { return scene_of(call).world(); }

inline Scene& receiver(Call& call, Tag<Scene> /*tag*/) { return scene_of(call); }
inline World& receiver(Call& call, Tag<World> /*tag*/) { return world_of(call); }

/// The ExistenceTest of a body, a shape or a joint.
template <class Id>
bool world_contains(Session& session, const Held& object) {
  return session.scene->world().contains(object.id_as<Id>());
}

/// The same for an instance or a node.
template <class Id>
bool scene_contains(Session& session, const Held& object) {
  return session.scene->contains(object.id_as<Id>());
}

template <class T>
std::vector<T> copy_of(std::span<const T> values) {
  return {values.begin(), values.end()};
}

}  // namespace sinew::lua
