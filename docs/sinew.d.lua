---@meta sinew
-- Made by sinew.definitions(); do not edit. Fields have the units and defaults of the C++ headers.
-- luacheck: ignore 2 631

local sinew = {}

---A new world: a scene and its physics.
---@param def? sinew.WorldDef
---@return sinew.World
function sinew.world(def) end

---The instruction set that the kernels use, such as "avx2".
---@return string
function sinew.vector_target() end

---A shape is a value that any bodies and worlds can share.
---@param radius number
---@return sinew.Shape
function sinew.sphere(radius) end

---Along Y. The height is that between the caps.
---@param radius number
---@param half_height number
---@return sinew.Shape
function sinew.capsule(radius, half_height) end

---Along Y.
---@param radius number
---@param half_height number
---@return sinew.Shape
function sinew.cylinder(radius, half_height) end

---About its origin.
---@param half_extents sinew.Vec3|number[]
---@return sinew.Shape
function sinew.box(half_extents) end

---Endless ground; by default, below y = 0.
---@param def? sinew.Plane
---@return sinew.Shape
function sinew.plane(def) end

---Their convex hull.
---@param points (sinew.Vec3|number[])[]
---@return sinew.Shape
function sinew.hull(points) end

---Three indices, from 1, for each triangle. Not for dynamic bodies.
---@param vertices (sinew.Vec3|number[])[]
---@param indices integer[]
---@return sinew.Shape
function sinew.mesh(vertices, indices) end

---Heights go row by row. Not for dynamic bodies.
---@param def sinew.HeightFieldDef
---@return sinew.Shape
function sinew.height_field(def) end

---Reads what a snapshot's `bytes` gave.
---@param bytes string
---@return sinew.Snapshot
function sinew.snapshot(bytes) end

---A vector with operators. Any table of three numbers serves as an argument.
---@param x? number
---@param y? number
---@param z? number
---@return sinew.Vec3
function sinew.vec3(x, y, z) end

---The rotation by `angle` radians about `axis`.
---@param axis sinew.Vec3|number[]
---@param angle number
---@return sinew.Quat
function sinew.quat(axis, angle) end

---The text of the definitions file for LuaLS.
---@return string
function sinew.definitions() end

---@class sinew.World
local World = {}

---Runs each waiting `on_ready`, then the ticks that are due, and counts those.
---@param dt number
---@param before_tick? function
---@return integer
function World:step(dt, before_tick) end

---Frees it now, and not when it is collected.
function World:close() end

---How many ticks have run.
---@return integer
function World:tick_count() end

---How many things it has.
---@return sinew.WorldCounts
function World:counts() end

---The seconds that each stage took.
---@return sinew.FrameTimes
function World:last_step_times() end

---In m/s^2.
---@return sinew.Vec3
function World:gravity() end

---Wakes every body.
---@param gravity sinew.Vec3|number[]
function World:set_gravity(gravity) end

---`prefab` is a source or a compiled folder. `on_ready` gets the instance.
---@param def sinew.InstanceDef
---@return sinew.Instance
function World:create_instance(def) end

---It hangs from a parent, from a body or from the world.
---@param def? sinew.NodeDef
---@return sinew.Node
function World:create_node(def) end

---The one-off clips that loaded, or failed to, in the last step.
---@return sinew.Landing[]
function World:landings() end

---A rigid body, with its first shape.
---@param def? sinew.BodyDef
---@param shape? sinew.ShapeDef
---@return sinew.Body
function World:create_body(def, shape) end

---Leave a body out to join the other to the world.
---@param def sinew.JointDef
---@return sinew.Joint
function World:create_joint(def) end

---A generator, which pushes in every tick.
---@param def sinew.ForceDef
---@return sinew.Force
function World:create_force(def) end

---A point mass with a radius.
---@param def? sinew.ParticleDef
---@return sinew.Particle
function World:create_particle(def) end

---Ties `particle` to `other`, or to `anchor` on `body` or in the world.
---@param def sinew.ParticleLinkDef
---@return sinew.ParticleLink
function World:create_link(def) end

---All of them.
---@return sinew.Particle[]
function World:particles() end

---The closest hit.
---@param ray sinew.Ray
---@param filter? sinew.QueryFilter
---@return sinew.QueryHit?
function World:cast_ray(ray, filter) end

---Whether it hits anything.
---@param ray sinew.Ray
---@param filter? sinew.QueryFilter
---@return boolean
function World:cast_ray_any(ray, filter) end

---The first hit on each shape, closest first.
---@param ray sinew.Ray
---@param filter? sinew.QueryFilter
---@return sinew.QueryHit[]
function World:cast_ray_all(ray, filter) end

---The closest hit of a moving convex shape.
---@param cast sinew.ShapeCast
---@param filter? sinew.QueryFilter
---@return sinew.QueryHit?
function World:cast_shape(cast, filter) end

---The first hit on each shape, closest first.
---@param cast sinew.ShapeCast
---@param filter? sinew.QueryFilter
---@return sinew.QueryHit[]
function World:cast_shape_all(cast, filter) end

---What a convex shape touches or overlaps.
---@param shape sinew.Shape
---@param transform? sinew.RigidTransform
---@param filter? sinew.QueryFilter
---@return sinew.ShapeRef[]
function World:overlap(shape, transform, filter) end

---On any shape.
---@param point sinew.Vec3|number[]
---@param max_distance? number
---@param filter? sinew.QueryFilter
---@return sinew.QueryPoint?
function World:closest_point(point, max_distance, filter) end

---What is in the cone and not hidden, nearest first.
---@param cone sinew.ViewCone
---@param targets? sinew.QueryFilter
---@param blockers? sinew.QueryFilter
---@return sinew.Sighting[]
function World:in_view(cone, targets, blockers) end

---What physics did in the ticks of the last step. What they name may have gone since.
---@return sinew.Events
function World:events() end

---Those that the last step simulated, once for each tick.
---@return sinew.BodyEvent[]
function World:moved_bodies() end

---The clips' events that fired in the last step.
---@return sinew.AnimationEvent[]
function World:animation_events() end

---All that later steps depend on, but none of the script's own variables.
---@return sinew.Snapshot
function World:save() end

---The same over an old snapshot, whose memory it reuses.
---@param snapshot sinew.Snapshot
function World:save_into(snapshot) end

---Bytes need the meshes and height fields that it lacks, as `def.shapes`.
---@param snapshot sinew.Snapshot
---@param def? sinew.RestoreDef
function World:restore(snapshot, def) end

---Equal in worlds that will go on alike.
---@return integer
function World:state_hash() end

---Under `sinew run`, draws its instances and `frame`. Gives the input since the last time.
---@param frame? sinew.Frame
---@return sinew.Input
function World:show(frame) end

---@class sinew.Instance
---@field root sinew.Node Place the instance by placing this.
---@field body sinew.Body? The static body with the prefab's colliders, if it has any.
---@field tag sinew.Tags Its controllers and nodes, by tag or by name.
---@field player sinew.ClipPlayer The default controller.
---@field ragdoll sinew.Ragdoll? If it has one.
---@field mover sinew.Mover? If it has one.
local Instance = {}

---Once it does not, any other use is an error.
---@return boolean
function Instance:exists() end

---Its nodes and controllers go too.
function Instance:destroy() end

---The first node with this name or tag, which must exist.
---@param tag string
---@return sinew.Node
function Instance:find_node(tag) end

---Tags any node, for this instance alone.
---@param tag string
---@param node sinew.Node
function Instance:add_tag(tag, node) end

---Undoes `add_tag`.
---@param tag string
---@param node sinew.Node
function Instance:remove_tag(tag, node) end

---Of its skeleton, parents first.
---@return string[]
function Instance:joint_names() end

---Its travel in the last tick, in the model's space.
---@return sinew.RootMotion
function Instance:root_motion() end

---For a distant character: animates one tick in `interval`.
---@param interval integer
---@param phase? integer
function Instance:set_update_interval(interval, phase) end

---Those that are attached, lowest first.
---@return sinew.Controller[]
function Instance:controllers() end

---Attaches another player, with the default one's clips.
---@param layer? sinew.LayerDef
---@return sinew.ClipPlayer
function Instance:create_player(layer) end

---Loads a clip in the background, plays it over the others and lets it go.
---@param def sinew.OneOffDef
---@return sinew.OneOff
function Instance:play_once(def) end

---Attaches one, from a `.states.json` file or a table, with the default player's clips.
---@param graph string|sinew.StateGraphDef
---@param layer? sinew.LayerDef
---@return sinew.StateMachine
function Instance:create_state_machine(graph, layer) end

---Attaches IK for an arm or a leg.
---@param def sinew.TwoBoneIkDef
---@param layer? sinew.LayerDef
---@return sinew.IkController
function Instance:create_two_bone_ik(def, layer) end

---Attaches IK for a head or a gun.
---@param def sinew.AimIkDef
---@param layer? sinew.LayerDef
---@return sinew.IkController
function Instance:create_aim_ik(def, layer) end

---Attaches IK for a tail or a spine.
---@param def sinew.ChainIkDef
---@param layer? sinew.LayerDef
---@return sinew.IkController
function Instance:create_chain_ik(def, layer) end

---Attaches IK that fits the feet to the world's shapes.
---@param def? sinew.FootPlacementDef
---@param ground_layers? integer
---@return sinew.FootPlacement
function Instance:create_foot_placement(def, ground_layers) end

---Fitted to the model, unless `description` names a `.ragdoll.json` file.
---@param def? sinew.RagdollDef
---@return sinew.Ragdoll
function Instance:create_ragdoll(def) end

---Moves the root to where the ragdoll lies, and eases into a clip.
---@param def? sinew.GetUpDef
function Instance:get_up(def) end

---A capsule that walks from where the root stands, and carries it.
---@param def? sinew.MoverDef
---@return sinew.Mover
function Instance:create_mover(def) end

---Attaches joints that trail the animation: hair, tails and capes.
---@param def sinew.SpringBonesDef
---@return sinew.SpringBones
function Instance:create_spring_bones(def) end

---Around its meshes as they are displayed, if it has any. It skins every vertex.
---@return sinew.Aabb?
function Instance:bounds() end

---@class sinew.Tags
---@field [string] (sinew.ClipPlayer|sinew.Node)[] Controllers and then nodes. It may be empty.
local Tags = {}

---@class sinew.Node
local Node = {}

---Once it does not, any other use is an error.
---@return boolean
function Node:exists() end

---For a node from `create_node`.
function Node:destroy() end

---Nil if it hangs from a body or from the world.
---@return sinew.Node?
function Node:parent() end

---With no parent it hangs from the world.
---@param parent? sinew.Node
---@param inherits? sinew.Inheritance
function Node:set_parent(parent, inherits) end

---Hangs it from a body.
---@param body sinew.Body
---@param inherits? sinew.Inheritance
function Node:follow_body(body, inherits) end

---Relative to what it hangs from.
---@return sinew.Transform
function Node:local_transform() end

---Refused for a joint.
---@param transform sinew.Transform
function Node:set_local_transform(transform) end

---As of the last tick: for game logic.
---@return sinew.Transform
function Node:world_transform() end

---Between the last two ticks: for a camera.
---@return sinew.Transform
function Node:displayed_transform() end

---From its space to the world's.
---@param point sinew.Vec3|number[]
---@return sinew.Vec3
function Node:to_world(point) end

---From the world's space to its own.
---@param point sinew.Vec3|number[]
---@return sinew.Vec3
function Node:to_local(point) end

---@class sinew.Controller
---@field instance sinew.Instance The one that it drives.
local Controller = {}

---Once it does not, any other use is an error.
---@return boolean
function Controller:exists() end

---Its layer's weight now.
---@return number
function Controller:weight() end

---Eases its layer's weight, which is from 0 to 1.
---@param weight number
---@param seconds? number
function Controller:set_weight(weight, seconds) end

---Eases its weight to 0, and then detaches it.
---@param seconds number
function Controller:fade_out(seconds) end

---Ends it at once.
function Controller:detach() end

---Whether it has played to its end.
---@return boolean
function Controller:is_finished() end

---@class sinew.ClipPlayer: sinew.Controller
local ClipPlayer = {}

---Replaces its clips with those of a source or a compiled folder; with `def.keep`, adds them.
---@param path string
---@param def? sinew.LoadDef
function ClipPlayer:load(path, def) end

---Their names.
---@return string[]
function ClipPlayer:clips() end

---In seconds.
---@param clip string
---@return number
function ClipPlayer:duration(clip) end

---It loops unless `def.mode` says otherwise.
---@param clip string
---@param def? sinew.PlayDef
---@param fade? sinew.FadeDef
function ClipPlayer:play(clip, def, fade) end

---Lets the layers below show.
---@param fade? sinew.FadeDef
function ClipPlayer:stop(fade) end

---The clip's name, unless it is stopped.
---@return string?
function ClipPlayer:playing() end

---Seconds into the clip.
---@return number
function ClipPlayer:time() end

---Jumps, past any events.
---@param time number
function ClipPlayer:seek(time) end

---Of the clip that is playing.
---@return number
function ClipPlayer:speed() end

---Negative plays backwards.
---@param speed number
function ClipPlayer:set_speed(speed) end

---Whether an earlier clip still shows.
---@return boolean
function ClipPlayer:is_fading() end

---Takes a joint's travel out of every clip; with no joint, stops doing so.
---@param def sinew.RootMotionDef
function ClipPlayer:set_root_motion(def) end

---@class sinew.OneOff
local OneOff = {}

---How far it has come.
---@return sinew.OneOffState
function OneOff:state() end

---Cancels its load, or fades it out.
function OneOff:stop() end

---@class sinew.StateMachine: sinew.Controller
local StateMachine = {}

---The value is 1 unless given, which suits a trigger.
---@param parameter string
---@param value? number
function StateMachine:set(parameter, value) end

---Its value.
---@param parameter string
---@return number
function StateMachine:get(parameter) end

---Starts a state, whatever the transitions say.
---@param state string
---@param fade? number
function StateMachine:enter(state, fade) end

---The name of the state entered last.
---@return string
function StateMachine:state() end

---How far that state is through its clips, from 0 to 1.
---@return number
function StateMachine:phase() end

---Whether an earlier state still shows.
---@return boolean
function StateMachine:is_fading() end

---@class sinew.FootPlacement: sinew.Controller
local FootPlacement = {}

---Takes the ground as it is, after a teleport.
function FootPlacement:snap() end

---@class sinew.IkController: sinew.Controller
local IkController = {}

---In the model's space, which `instance.root:to_local` gives.
---@param goal sinew.IkGoal
function IkController:set_goal(goal) end

---Lets go at once.
function IkController:clear_goal() end

---If it has one.
---@return sinew.IkGoal?
function IkController:goal() end

---@class sinew.Shape
local Shape = {}

---What made it.
---@return sinew.ShapeKind
function Shape:kind() end

---A stretched copy.
---@param scale sinew.Vec3|number[]
---@return sinew.Shape
function Shape:scaled(scale) end

---@class sinew.Body
local Body = {}

---Once it does not, any other use is an error.
---@return boolean
function Body:exists() end

---Its shapes and joints go too.
function Body:destroy() end

---What would make it as it is now.
---@return sinew.BodyDef
function Body:def() end

---Gives it another.
---@param def sinew.ShapeDef
---@return sinew.BodyShape
function Body:create_shape(def) end

---Oldest first.
---@return sinew.BodyShape[]
function Body:shapes() end

---Of its origin.
---@return sinew.Vec3
function Body:position() end

---From its space to the world's.
---@return sinew.Quat
function Body:rotation() end

---Both of those.
---@return sinew.RigidTransform
function Body:transform() end

---Puts it there at once.
---@param transform sinew.RigidTransform
function Body:set_transform(transform) end

---Gives it the velocities that take it there.
---@param target sinew.RigidTransform
---@param duration number
function Body:move_kinematic(target, duration) end

---In m/s.
---@return sinew.Vec3
function Body:linear_velocity() end

---In m/s.
---@param velocity sinew.Vec3|number[]
function Body:set_linear_velocity(velocity) end

---In rad/s.
---@return sinew.Vec3
function Body:angular_velocity() end

---In rad/s.
---@param velocity sinew.Vec3|number[]
function Body:set_angular_velocity(velocity) end

---Of the part of it that is at this point of the world.
---@param point sinew.Vec3|number[]
---@return sinew.Vec3
function Body:point_velocity(point) end

---Throughout the next tick.
---@param force sinew.Vec3|number[]
---@param point? sinew.Vec3|number[]
function Body:apply_force(force, point) end

---Throughout the next tick.
---@param torque sinew.Vec3|number[]
function Body:apply_torque(torque) end

---At once.
---@param impulse sinew.Vec3|number[]
---@param point? sinew.Vec3|number[]
function Body:apply_impulse(impulse, point) end

---At once.
---@param impulse sinew.Vec3|number[]
function Body:apply_angular_impulse(impulse) end

---In kg. Zero unless it is dynamic.
---@return number
function Body:mass() end

---With none, goes back to what its shapes give.
---@param override? sinew.MassOverride
function Body:set_mass(override) end

---It keeps its joints.
---@param body_type sinew.BodyType
function Body:set_type(body_type) end

---If not, nothing touches or finds it.
---@param is_enabled boolean
function Body:set_enabled(is_enabled) end

---In 1/s.
---@param linear number
---@param angular number
function Body:set_damping(linear, angular) end

---Multiplies the world's gravity.
---@param scale number
function Body:set_gravity_scale(scale) end

---The world's axes on which it cannot move or turn.
---@param locks sinew.AxisLocks
function Body:set_locks(locks) end

---If not, it keeps its angular velocity and not its angular momentum.
---@param is_gyroscopic boolean
function Body:set_gyroscopic(is_gyroscopic) end

---Keeps it from passing through moving bodies.
---@param is_continuous boolean
function Body:set_continuous(is_continuous) end

---A sleeping body costs nothing.
---@return boolean
function Body:is_asleep() end

---With all that rests on it.
function Body:wake() end

---If not, nor can what it touches.
---@param can_sleep boolean
function Body:set_can_sleep(can_sleep) end

---The script's own integer, which snapshots keep and events hand back.
---@return integer
function Body:user_value() end

---Any integer.
---@param value integer
function Body:set_user_value(value) end

---Those that hold it.
---@return sinew.Joint[]
function Body:joints() end

---Each with its first point. The body's own shape is `a`.
---@return sinew.Contact[]
function Body:contacts() end

---Whose part it is, if anyone's.
---@return sinew.RagdollPart?
function Body:ragdoll_part() end

---@class sinew.BodyShape
---@field body sinew.Body The one that has it.
local BodyShape = {}

---Once it does not, any other use is an error.
---@return boolean
function BodyShape:exists() end

---Takes it off its body.
function BodyShape:destroy() end

---What it was made from, with any changes since.
---@return sinew.ShapeDef
function BodyShape:def() end

---Fields that are left out go back to their defaults.
---@param material sinew.SurfaceMaterial
function BodyShape:set_material(material) end

---Sets of 64 bits; -1 is all.
---@param layers integer
---@param mask integer
function BodyShape:set_layers(layers, mask) end

---Shapes that share one other than zero never collide.
---@param group integer
function BodyShape:set_group(group) end

---The script's own integer, which snapshots keep and events hand back.
---@return integer
function BodyShape:user_value() end

---Any integer.
---@param value integer
function BodyShape:set_user_value(value) end

---@class sinew.Joint
local Joint = {}

---Once it does not, any other use is an error.
---@return boolean
function Joint:exists() end

---Parts its bodies.
function Joint:destroy() end

---How B's frame stands and moves in A's. A hinge's angle is `angles.x`.
---@return sinew.JointState
function Joint:state() end

---What it did to B in the last tick.
---@return sinew.JointReaction
function Joint:reaction() end

---Replaces its limits, motors and friction, or the kind itself.
---@param kind sinew.JointKind
function Joint:set_kind(kind) end

---From its space to each body's.
---@param frames sinew.JointFrames
function Joint:set_frames(frames) end

---It breaks under more.
---@param strength sinew.JointStrength
function Joint:set_strength(strength) end

---By default they do not.
---@param collide boolean
function Joint:set_bodies_collide(collide) end

---The event of its breaking hands it back.
---@param value integer
function Joint:set_user_value(value) end

---Aims the motor of a hinge, a slider or a distance joint.
---@param position number
---@param velocity? number
function Joint:set_target(position, velocity) end

---Aims a motor that turns.
---@param rotation sinew.Quat|number[]
---@param angular_velocity? sinew.Vec3|number[]
function Joint:set_target_rotation(rotation, angular_velocity) end

---@class sinew.Force
local Force = {}

---Once it does not, any other use is an error.
---@return boolean
function Force:exists() end

---Replaces it with another, of any kind.
---@param def sinew.ForceDef
function Force:set_def(def) end

---It also goes when a target that it names does.
function Force:destroy() end

---@class sinew.Particle
local Particle = {}

---Once it does not, any other use is an error.
---@return boolean
function Particle:exists() end

---Its links go too.
function Particle:destroy() end

---What it is now.
---@return sinew.ParticleDef
function Particle:def() end

---Changes anything about it.
---@param def sinew.ParticleDef
function Particle:set_def(def) end

---In metres.
---@return sinew.Vec3
function Particle:position() end

---Puts it there at once.
---@param position sinew.Vec3|number[]
function Particle:set_position(position) end

---In m/s.
---@return sinew.Vec3
function Particle:velocity() end

---In m/s.
---@param velocity sinew.Vec3|number[]
function Particle:set_velocity(velocity) end

---Throughout the next tick.
---@param force sinew.Vec3|number[]
function Particle:apply_force(force) end

---At once.
---@param impulse sinew.Vec3|number[]
function Particle:apply_impulse(impulse) end

---Those that touch or are linked sleep together.
---@return boolean
function Particle:is_asleep() end

---@class sinew.ParticleLink
local ParticleLink = {}

---Once it does not, any other use is an error.
---@return boolean
function ParticleLink:exists() end

---Frees its ends.
function ParticleLink:destroy() end

---What it is now.
---@return sinew.ParticleLinkDef
function ParticleLink:def() end

---In newtons. Negative if it pushed.
---@return number
function ParticleLink:tension() end

---Change it a little in each tick to make a winch.
---@param length number
function ParticleLink:set_length(length) end

---@class sinew.Ragdoll: sinew.Controller
local Ragdoll = {}

---Takes its bodies out of the world.
function Ragdoll:destroy() end

---The names of their joints. Where a part may be left out, it is the first.
---@return string[]
function Ragdoll:parts() end

---It can be pushed and joined like any other.
---@param part? string
---@return sinew.Body
function Ragdoll:body(part) end

---To its parent. Destroy it to sever a limb.
---@param part string
---@return sinew.Joint
function Ragdoll:joint(part) end

---As it was set.
---@param part? string
---@return sinew.RagdollMode
function Ragdoll:mode(part) end

---Of all its parts, or of a branch.
---@param mode sinew.RagdollMode
---@param parts? sinew.RagdollParts
---@param fade? number
function Ragdoll:set_mode(mode, parts, fade) end

---Of its motor.
---@param part? string
---@return number
function Ragdoll:strength(part) end

---From 0 to 100, where 1 is about as strong as muscle.
---@param strength number
---@param parts? sinew.RagdollParts
function Ragdoll:set_strength(strength, parts) end

---Of the spring that holds a powered pelvis.
---@return number
function Ragdoll:pelvis_strength() end

---At 0 the character falls.
---@param strength number
function Ragdoll:set_pelvis_strength(strength) end

---A blow that it reels from. A hard punch is about 30 N s.
---@param hit sinew.RagdollHit
function Ragdoll:hit(hit) end

---From a hit, or into the animation.
---@return boolean
function Ragdoll:is_recovering() end

---Whether its belly points upwards.
---@return boolean
function Ragdoll:is_face_up() end

---Of its parts, in m/s. Under about 0.2 a fall is over.
---@return number
function Ragdoll:speed() end

---Makes the root's next move a jump, which pushes nothing.
function Ragdoll:teleport() end

---@class sinew.Mover
---@field body sinew.Body Move it to teleport the mover, and destroy it to end the mover.
local Mover = {}

---Once it does not, any other use is an error.
---@return boolean
function Mover:exists() end

---It holds until it is set again.
---@param input sinew.MoverInput
function Mover:set_input(input) end

---In m/s, as soon as it is on the ground.
---@param speed number
function Mover:jump(speed) end

---Of the feet.
---@return sinew.Vec3
function Mover:position() end

---Radians about +Y. At zero it faces +Z.
---@return number
function Mover:heading() end

---How fast it really went.
---@return sinew.Vec3
function Mover:velocity() end

---Nil in the air, and on a slope that is too steep.
---@return sinew.MoverGround?
function Mover:ground() end

---Whether static and kinematic shapes left it no room.
---@return boolean
function Mover:is_crushed() end

---@class sinew.SpringBones: sinew.Controller
local SpringBones = {}

---The air's velocity, in m/s.
---@param wind sinew.Vec3|number[]
function SpringBones:set_wind(wind) end

---Starts again from the animated pose.
function SpringBones:reset() end

---@class sinew.Snapshot
local Snapshot = {}

---For a file or the network.
---@return string
function Snapshot:bytes() end

---@class sinew.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(sinew.Vec3|number[]): sinew.Vec3
---@operator sub(sinew.Vec3|number[]): sinew.Vec3
---@operator mul(number|sinew.Vec3): sinew.Vec3
---@operator div(number): sinew.Vec3
---@operator unm: sinew.Vec3
local Vec3 = {}

---The dot product.
---@param other sinew.Vec3|number[]
---@return number
function Vec3:dot(other) end

---The cross product.
---@param other sinew.Vec3|number[]
---@return sinew.Vec3
function Vec3:cross(other) end

---The Euclidean length.
---@return number
function Vec3:length() end

---Of unit length, or zero if it has no direction.
---@return sinew.Vec3
function Vec3:normalized() end

---@class sinew.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(sinew.Quat|number[]): sinew.Quat
local Quat = {}

---The opposite rotation.
---@return sinew.Quat
function Quat:inverse() end

---The vector, turned.
---@param vector sinew.Vec3|number[]
---@return sinew.Vec3
function Quat:rotate(vector) end

---@class sinew.WorldDef
---@field gravity? sinew.Vec3|number[]
---@field substeps? integer
---@field max_bodies? integer
---@field overlap_removal? sinew.OverlapRemoval
---@field sleep_speed? number
---@field min_hit_speed? number
---@field tick_length? number
---@field max_ticks_per_step? integer
---@field threads? integer
---@field cache? string

---@alias sinew.OverlapRemoval "velocity"|"linear_projection"|"nonlinear_projection"

---@class sinew.WorldCounts
---@field bodies integer
---@field shapes integer
---@field joints integer
---@field contacts integer
---@field sleeping_bodies integer

---@class sinew.FrameTimes
---@field controllers number
---@field forces number
---@field broad_phase number
---@field narrow_phase number
---@field solve number
---@field continuous number
---@field events number
---@field islands number
---@field movers number
---@field ragdolls number
---@field skin_matrices number
---@field nodes number

---@class sinew.InstanceDef
---@field prefab? string
---@field root? sinew.NodeDef
---@field is_solid? boolean
---@field collider? sinew.ShapeDef
---@field on_ready? function

---@class sinew.NodeDef
---@field translation? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]
---@field scale? sinew.Vec3|number[]
---@field parent? sinew.Node
---@field body? sinew.Body
---@field inherits? sinew.Inheritance

---@alias sinew.Inheritance "all"|"position_and_rotation"|"position"

---@class sinew.ShapeDef
---@field shape? sinew.Shape
---@field offset? sinew.RigidTransform
---@field density? number
---@field friction? number
---@field restitution? number
---@field rolling_friction? number
---@field friction_rule? sinew.CombineRule
---@field restitution_rule? sinew.CombineRule
---@field group? integer
---@field layers? integer
---@field mask? integer
---@field is_sensor? boolean
---@field user_value? integer

---@class sinew.RigidTransform
---@field position? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]

---@alias sinew.CombineRule "standard"|"geometric_mean"|"mean"|"minimum"|"product"|"maximum"

---@class sinew.RootMotion
---@field translation sinew.Vec3
---@field yaw number

---@class sinew.Transform
---@field translation? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]
---@field scale? sinew.Vec3|number[]

---@class sinew.Landing
---@field one_off sinew.OneOff
---@field tick integer
---@field error string?

---@class sinew.LayerDef
---@field order? integer
---@field weight? number
---@field joint_mask? table<string,number>
---@field morph_mask? table<string,number>
---@field mode? sinew.LayerMode
---@field fade_in? number
---@field detach_when_finished? boolean
---@field fade_out? number

---@alias sinew.LayerMode "override"|"additive"

---@class sinew.OneOffDef
---@field file? string
---@field name? string
---@field retarget? boolean
---@field joint_mask? table<string,number>
---@field morph_mask? table<string,number>
---@field order? integer
---@field weight? number
---@field mode? sinew.LayerMode
---@field fade_in? number
---@field fade_out? number
---@field speed? number
---@field landing_tick? integer

---@class sinew.LoadDef
---@field names? string[]
---@field retarget? boolean
---@field keep? boolean

---@class sinew.PlayDef
---@field time? number
---@field speed? number
---@field mode? sinew.PlayMode

---@alias sinew.PlayMode "loop"|"hold"|"ping_pong"

---@class sinew.FadeDef
---@field seconds? number
---@field kind? sinew.FadeKind

---@alias sinew.FadeKind "cross_fade"|"inertial"

---@class sinew.RootMotionDef
---@field joint? string
---@field x? boolean
---@field y? boolean
---@field z? boolean
---@field yaw? boolean

---@alias sinew.OneOffState "loading"|"playing"|"over"

---@class sinew.StateGraphDef
---@field parameters? sinew.ParameterDef[]
---@field states? sinew.StateDef[]
---@field transitions? sinew.TransitionDef[]
---@field root_joint? string
---@field root_motion? sinew.RootMotionAxes

---@class sinew.ParameterDef
---@field name? string
---@field value? number
---@field is_trigger? boolean

---@class sinew.StateDef
---@field name? string
---@field clip? string
---@field samples? sinew.BlendSampleDef[]
---@field x_parameter? string
---@field y_parameter? string
---@field mode? sinew.PlayMode
---@field speed? number
---@field speed_parameter? string
---@field all_events? boolean

---@class sinew.BlendSampleDef
---@field clip? string
---@field position? number|number[]
---@field speed? number
---@field phase? number

---@class sinew.TransitionDef
---@field from? string
---@field to? string
---@field conditions? sinew.ConditionDef[]
---@field exit_time? number
---@field fade? number
---@field interruptible? boolean
---@field keep_phase? boolean

---@class sinew.ConditionDef
---@field parameter? string
---@field comparison? sinew.Comparison
---@field value? number

---@alias sinew.Comparison "~="|"=="|"<"|"<="|">"|">="

---@class sinew.RootMotionAxes
---@field x? boolean
---@field y? boolean
---@field z? boolean
---@field yaw? boolean

---@class sinew.TwoBoneIkDef
---@field limb? sinew.LimbDef
---@field softness? number

---@class sinew.LimbDef
---@field upper? string
---@field middle? string
---@field end_joint? string
---@field hinge_axis? sinew.Vec3|number[]
---@field end_is_loose? boolean

---@class sinew.AimIkDef
---@field joints? string[]
---@field forward? sinew.Vec3|number[]
---@field up? sinew.Vec3|number[]
---@field origin? sinew.Vec3|number[]
---@field max_angle? number

---@class sinew.ChainIkDef
---@field root? string
---@field end_joint? string
---@field iterations? integer

---@class sinew.FootPlacementDef
---@field pelvis? string
---@field legs? sinew.LimbDef[]
---@field max_rise? number
---@field max_drop? number
---@field ankle_height? number
---@field max_tilt? number
---@field smoothing? number
---@field ground_moves? boolean

---@class sinew.IkGoal
---@field target? sinew.Vec3|number[]
---@field pole? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]

---@class sinew.Plane
---@field normal? sinew.Vec3|number[]
---@field offset? number

---@class sinew.HeightFieldDef
---@field columns? integer
---@field rows? integer
---@field heights? number[]
---@field spacing_x? number
---@field spacing_z? number

---@alias sinew.ShapeKind "sphere"|"capsule"|"box"|"plane"|"cylinder"|"hull"|"mesh"|"height_field"

---@class sinew.BodyDef
---@field type? sinew.BodyType
---@field position? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]
---@field linear_velocity? sinew.Vec3|number[]
---@field angular_velocity? sinew.Vec3|number[]
---@field linear_damping? number
---@field angular_damping? number
---@field gravity_scale? number
---@field mass? sinew.MassOverride
---@field locks? sinew.AxisLocks
---@field is_gyroscopic? boolean
---@field is_enabled? boolean
---@field can_sleep? boolean
---@field is_continuous? boolean
---@field user_value? integer

---@alias sinew.BodyType "static"|"kinematic"|"dynamic"

---@class sinew.MassOverride
---@field mass? number
---@field center? sinew.Vec3|number[]

---@class sinew.AxisLocks
---@field linear? sinew.AxisFlags
---@field angular? sinew.AxisFlags

---@class sinew.AxisFlags
---@field x? boolean
---@field y? boolean
---@field z? boolean

---@class sinew.SurfaceMaterial
---@field friction? number
---@field restitution? number
---@field rolling_friction? number
---@field friction_rule? sinew.CombineRule
---@field restitution_rule? sinew.CombineRule

---@class sinew.JointDef
---@field body_a? sinew.Body
---@field body_b? sinew.Body
---@field anchor? sinew.Vec3|number[]
---@field anchor_b? sinew.Vec3|number[]
---@field axis? sinew.Vec3|number[]
---@field normal? sinew.Vec3|number[]
---@field frames? sinew.JointFrames
---@field kind? sinew.JointKind
---@field strength? sinew.JointStrength
---@field bodies_collide? boolean
---@field user_value? integer

---@class sinew.JointFrames
---@field on_a? sinew.RigidTransform
---@field on_b? sinew.RigidTransform

---Give exactly one field.
---@class sinew.JointKind
---@field ball? sinew.BallJoint
---@field hinge? sinew.HingeJoint
---@field slider? sinew.SliderJoint
---@field fixed? sinew.FixedJoint
---@field distance? sinew.DistanceJoint
---@field wheel? sinew.WheelJoint
---@field swing_twist? sinew.SwingTwistJoint
---@field six_dof? sinew.SixDofJoint

---@class sinew.BallJoint
---@field motor? sinew.RotationMotor
---@field friction? number

---@class sinew.RotationMotor
---@field mode? sinew.MotorMode
---@field rotation? sinew.Quat|number[]
---@field angular_velocity? sinew.Vec3|number[]
---@field spring? sinew.JointSpring
---@field max_torque? number

---@alias sinew.MotorMode "off"|"velocity"|"position"

---@class sinew.JointSpring
---@field frequency? number
---@field damping_ratio? number
---@field mass? number

---@class sinew.HingeJoint
---@field limit? sinew.JointLimit
---@field motor? sinew.JointMotor
---@field friction? number

---@class sinew.JointLimit
---@field low? number
---@field high? number

---@class sinew.JointMotor
---@field mode? sinew.MotorMode
---@field position? number
---@field velocity? number
---@field spring? sinew.JointSpring
---@field max_force? number

---@class sinew.SliderJoint
---@field limit? sinew.JointLimit
---@field motor? sinew.JointMotor
---@field friction? number

---@class sinew.FixedJoint

---@class sinew.DistanceJoint
---@field limit? sinew.JointLimit
---@field motor? sinew.JointMotor
---@field friction? number

---@class sinew.WheelJoint
---@field suspension? sinew.JointAxis
---@field steering? sinew.JointAxis
---@field spin? sinew.JointAxis

---@class sinew.JointAxis
---@field limit? sinew.JointLimit
---@field motor? sinew.JointMotor
---@field friction? number

---@class sinew.SwingTwistJoint
---@field twist? sinew.JointLimit
---@field swing_y? sinew.JointLimit
---@field swing_z? sinew.JointLimit
---@field motor? sinew.RotationMotor
---@field friction? number

---@class sinew.SixDofJoint
---@field x? sinew.JointAxis
---@field y? sinew.JointAxis
---@field z? sinew.JointAxis
---@field twist? sinew.JointAxis
---@field swing_y? sinew.JointAxis
---@field swing_z? sinew.JointAxis

---@class sinew.JointStrength
---@field force? number
---@field torque? number

---@class sinew.JointState
---@field transform sinew.RigidTransform
---@field angles sinew.Vec3
---@field linear_velocity sinew.Vec3
---@field angular_velocity sinew.Vec3

---@class sinew.JointReaction
---@field force sinew.Vec3
---@field torque sinew.Vec3

---Give exactly one field.
---@class sinew.ForceDef
---@field gravity? sinew.GravityDef
---@field drag? sinew.DragDef
---@field spring? sinew.SpringDef
---@field bungee? sinew.BungeeDef
---@field stiff_spring? sinew.StiffSpringDef
---@field buoyancy? sinew.BuoyancyDef

---@class sinew.GravityDef
---@field target? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field acceleration? sinew.Vec3|number[]

---@class sinew.ForcePoint
---@field body? sinew.Body
---@field point? sinew.Vec3|number[]

---@class sinew.DragDef
---@field target? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field linear? number
---@field quadratic? number
---@field wind? sinew.Vec3|number[]

---@class sinew.SpringDef
---@field a? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field b? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field rest_length? number
---@field stiffness? number
---@field damping? number

---@class sinew.BungeeDef
---@field a? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field b? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field rest_length? number
---@field stiffness? number
---@field damping? number

---@class sinew.StiffSpringDef
---@field a? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field b? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field rest_length? number
---@field frequency? number
---@field damping_ratio? number

---@class sinew.BuoyancyDef
---@field target? sinew.Body|sinew.Particle|sinew.ForcePoint|"everything"
---@field surface? sinew.Plane
---@field density? number
---@field linear_drag? number
---@field angular_drag? number
---@field current? sinew.Vec3|number[]

---@class sinew.ParticleDef
---@field position? sinew.Vec3|number[]
---@field velocity? sinew.Vec3|number[]
---@field mass? number
---@field radius? number
---@field friction? number
---@field restitution? number
---@field damping? number
---@field gravity_scale? number
---@field is_kinematic? boolean
---@field group? integer
---@field layers? integer
---@field mask? integer
---@field user_value? integer

---@class sinew.ParticleLinkDef
---@field kind? sinew.ParticleLinkKind
---@field particle? sinew.Particle
---@field other? sinew.Particle
---@field body? sinew.Body
---@field anchor? sinew.Vec3|number[]
---@field length? number
---@field restitution? number

---@alias sinew.ParticleLinkKind "rod"|"cable"|"minimum_distance"

---@class sinew.Ray
---@field origin? sinew.Vec3|number[]
---@field displacement? sinew.Vec3|number[]

---@class sinew.QueryFilter
---@field mask? integer
---@field group? integer
---@field ignored_body? sinew.Body
---@field include_sensors? boolean

---@class sinew.QueryHit
---@field shape sinew.BodyShape
---@field body sinew.Body
---@field shape_value integer
---@field body_value integer
---@field fraction number
---@field point sinew.Vec3
---@field normal sinew.Vec3
---@field depth number

---@class sinew.ShapeCast
---@field shape? sinew.Shape
---@field start? sinew.RigidTransform
---@field displacement? sinew.Vec3|number[]

---@class sinew.ShapeRef
---@field shape sinew.BodyShape
---@field body sinew.Body
---@field shape_value integer
---@field body_value integer

---@class sinew.QueryPoint
---@field shape sinew.BodyShape
---@field body sinew.Body
---@field shape_value integer
---@field body_value integer
---@field distance number
---@field point sinew.Vec3
---@field normal sinew.Vec3

---@class sinew.ViewCone
---@field eye? sinew.Vec3|number[]
---@field direction? sinew.Vec3|number[]
---@field half_angle? number
---@field range? number
---@field observer? sinew.Body

---@class sinew.Sighting
---@field shape sinew.BodyShape
---@field body sinew.Body
---@field shape_value integer
---@field body_value integer
---@field point sinew.Vec3
---@field distance number

---@class sinew.Events
---@field contacts sinew.ContactEvent[]
---@field hits sinew.HitEvent[]
---@field sensors sinew.SensorEvent[]
---@field broken_joints sinew.JointBreakEvent[]
---@field sleep sinew.SleepEvent[]
---@field lost_bodies sinew.BodyEvent[]

---@class sinew.ContactEvent
---@field kind sinew.ContactEventKind
---@field a sinew.ShapeRef
---@field b sinew.ShapeRef

---@alias sinew.ContactEventKind "end"|"begin"

---@class sinew.HitEvent
---@field a sinew.ShapeRef
---@field b sinew.ShapeRef
---@field point sinew.Vec3
---@field normal sinew.Vec3
---@field speed number
---@field impulse number

---@class sinew.SensorEvent
---@field kind sinew.SensorEventKind
---@field sensor sinew.ShapeRef
---@field visitor sinew.ShapeRef

---@alias sinew.SensorEventKind "exit"|"enter"

---@class sinew.JointBreakEvent
---@field joint sinew.Joint
---@field body_a sinew.Body
---@field body_b sinew.Body
---@field user_value integer

---@class sinew.SleepEvent
---@field body sinew.Body
---@field user_value integer
---@field is_asleep boolean

---@class sinew.BodyEvent
---@field body sinew.Body
---@field user_value integer

---@class sinew.AnimationEvent
---@field instance sinew.Instance
---@field tick integer
---@field name string
---@field kind sinew.ClipEventKind
---@field weight number
---@field clip string

---@alias sinew.ClipEventKind "point"|"begin"|"end"

---@class sinew.Contact
---@field a sinew.ShapeRef
---@field b sinew.ShapeRef
---@field normal sinew.Vec3
---@field impulse number
---@field position sinew.Vec3
---@field depth number

---@class sinew.RagdollDef
---@field description? string
---@field velocity? sinew.Vec3|number[]
---@field mode? sinew.RagdollMode
---@field strength? number
---@field pelvis_strength? number
---@field mass? number
---@field order? integer
---@field linear_damping? number
---@field angular_damping? number
---@field friction? number
---@field group? integer
---@field layers? integer
---@field mask? integer
---@field user_value? integer
---@field joint_friction? number
---@field teleport_speed? number

---@alias sinew.RagdollMode "animated"|"powered"|"limp"

---@class sinew.GetUpDef
---@field face_up_clip? string
---@field face_down_clip? string
---@field play? sinew.PlayDef
---@field mode? sinew.RagdollMode
---@field fade? number

---@class sinew.RagdollPart
---@field instance sinew.Instance
---@field ragdoll sinew.Ragdoll
---@field part string

---@class sinew.RagdollParts
---@field first? string
---@field is_alone? boolean

---@class sinew.RagdollHit
---@field part? string
---@field impulse? sinew.Vec3|number[]
---@field point? sinew.Vec3|number[]
---@field weakness? number
---@field recovery? number

---@class sinew.MoverDef
---@field radius? number
---@field height? number
---@field mass? number
---@field max_slope? number
---@field step_height? number
---@field snap_distance? number
---@field acceleration? number
---@field air_acceleration? number
---@field turn_speed? number
---@field push_force? number
---@field gravity_scale? number
---@field jump_grace? number
---@field group? integer
---@field layers? integer
---@field mask? integer
---@field user_value? integer

---@class sinew.MoverInput
---@field velocity? sinew.Vec3|number[]
---@field heading? number
---@field is_flying? boolean

---@class sinew.MoverGround
---@field shape sinew.BodyShape
---@field body sinew.Body
---@field shape_value integer
---@field body_value integer
---@field point sinew.Vec3
---@field normal sinew.Vec3
---@field velocity sinew.Vec3

---@class sinew.SpringBonesDef
---@field chains? sinew.SpringChainDef[]
---@field teleport_speed? number

---@class sinew.SpringChainDef
---@field root? string
---@field stiffness? number
---@field damping_ratio? number
---@field drag? number
---@field gravity_scale? number
---@field max_angle? number
---@field radius? number
---@field collides? boolean
---@field tip? sinew.Vec3|number[]

---@class sinew.RestoreDef
---@field shapes? sinew.Shape[]

---@class sinew.Frame
---@field title? string
---@field camera? sinew.Camera
---@field stage? sinew.Stage
---@field figures? sinew.Figure[]
---@field tints? sinew.Tint[]
---@field texts? sinew.Text[]
---@field outlines? sinew.Outlines

---@class sinew.Camera
---@field target? sinew.Vec3|number[]
---@field distance? number
---@field yaw? number
---@field pitch? number
---@field field_of_view? number

---@class sinew.Stage
---@field to_sun? sinew.Vec3|number[]
---@field shadow_radius? number
---@field floor_height? number
---@field tile_size? number
---@field floor_color? integer

---@class sinew.Figure
---@field shape? sinew.Shape
---@field node? sinew.Node
---@field translation? sinew.Vec3|number[]
---@field rotation? sinew.Quat|number[]
---@field scale? sinew.Vec3|number[]
---@field color? integer
---@field opacity? number
---@field pattern? sinew.Pattern

---@alias sinew.Pattern "plain"|"crate"|"bricks"

---@class sinew.Tint
---@field instance? sinew.Instance
---@field color? integer
---@field material? string

---@class sinew.Text
---@field text? string
---@field anchor? number|number[]
---@field position? sinew.Vec3|number[]
---@field color? integer

---@alias sinew.Outlines "none"|"moving"|"all"

---@class sinew.Input
---@field seconds number
---@field has_window boolean
---@field wants_to_close boolean
---@field held table<string,boolean>
---@field pressed table<string,boolean>
---@field cursor_x number
---@field cursor_y number
---@field cursor_ray sinew.Ray?
---@field drag_x number
---@field drag_y number
---@field wheel number

---@class sinew.Aabb
---@field lower sinew.Vec3
---@field upper sinew.Vec3

return sinew
