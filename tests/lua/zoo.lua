-- Makes a world with an object of every class, and returns them by their classes' names.
local sinew, check = require "sinew", require "check"

return function()
  local world = check.world()
  local hero, body = check.hero(world), check.ball(world, { 3, 1, 0 })
  local particle = world:create_particle { position = { 0, 5, 0 } }
  hero.player:play "walk"
  local objects = {
    World = world,
    Instance = hero,
    Tags = hero.tag,
    Node = world:create_node(),
    Controller = hero:create_player(),
    ClipPlayer = hero.player,
    OneOff = hero:play_once { file = check.clips, name = "run", landing_tick = 0 },
    StateMachine = hero:create_state_machine "examples/mannequin.states.json",
    IkController = hero:create_aim_ik { joints = { "head" } },
    FootPlacement = hero:create_foot_placement(),
    Mover = hero:create_mover(),
    Ragdoll = hero:create_ragdoll(),
    SpringBones = hero:create_spring_bones { chains = { { root = "left_fingers" } } },
    Shape = sinew.box { 1, 1, 1 },
    Body = body,
    BodyShape = body:shapes()[1],
    Joint = world:create_joint { body_a = body, anchor = { 3, 2, 0 }, kind = { hinge = {} } },
    Force = world:create_force { drag = { target = body } },
    Particle = particle,
    ParticleLink = world:create_link { particle = particle, anchor = { 1, 5, 0 } },
    Vec3 = sinew.vec3(1, 2, 3),
    Quat = sinew.quat({ 0, 1, 0 }, 1),
  }
  check.run(world, 1)
  objects.Snapshot = world:save()
  local zoo = {}
  for name, object in pairs(objects) do zoo["sinew." .. name] = object end
  return zoo
end
