local sinew, check = require "sinew", require "check"
local case, equal, near, fails, run = check.case, check.equal, check.near, check.fails, check.run

case("on_ready runs once, in the next step, and not for an instance that has gone", function()
  local world, seen = sinew.world(), {}
  local function note(instance) seen[#seen + 1] = instance end
  local kept = world:create_instance { prefab = check.model .. "/mesh.prefab", on_ready = note }
  world:create_instance { prefab = check.model, on_ready = note }:destroy()
  equal(#seen, 0)
  run(world, 3)
  equal(#seen, 1)
  equal(seen[1], kept)
end)

case("tags name the default controller and nodes", function()
  local world = sinew.world()
  local hero = check.hero(world, { translation = { 1, 0, 2 } })
  equal(hero.tag.animation[1], hero.player)
  equal(hero.player.instance, hero)
  equal(hero.tag.head[1], hero:find_node "head")
  equal(#hero.tag.nothing, 0)
  local sword = world:create_node { parent = hero.tag.right_hand[1], translation = { 0, 0.1, 0 } }
  hero:add_tag("weapon", sword)
  equal(hero.tag.weapon[1], sword)
  run(world, 1)
  near(sword:world_transform().translation, sword:parent():to_world { 0, 0.1, 0 })
  near(hero.root:to_local { 1, 5, 2 }, { 0, 5, 0 })
  hero:remove_tag("weapon", sword)
  equal(#hero.tag.weapon, 0)
end)

case("a player loads, plays, fades and stops", function()
  local world = sinew.world()
  local hero = check.hero(world)
  local player, foot = hero.player, check.place_of(hero, "left_foot")
  equal(player:clips()[2], "walk")
  player:play("walk", { speed = 0.5 })
  run(world, 30)
  near(player:time(), 0.25)
  assert((check.place_of(hero, "left_foot") - foot):length() > 0.02)
  player:play("run", { mode = "hold" }, { seconds = 0.2 })
  assert(player:is_fading())
  run(world, math.ceil(player:duration "run" * 60) + 1)
  assert(player:is_finished() and not player:is_fading())
  fails('"walk"', function() player:play "wlak" end)
  fails("nowhere.glb", function() player:load "nowhere.glb" end)
  equal(player:playing(), "run")
  player:stop()
  equal(player:playing(), nil)
end)

case("a masked layer moves only its joints, and ends with its fade", function()
  local world = sinew.world()
  local hero = check.hero(world)
  local foot, hand = check.place_of(hero, "left_foot"), check.place_of(hero, "left_hand")
  local arms = hero:create_player { joint_mask = { spine = 1 } }
  arms:play "run"
  run(world, 10)
  near(check.place_of(hero, "left_foot"), foot)
  assert((check.place_of(hero, "left_hand") - hand):length() > 0.05)
  equal(hero:controllers()[2], arms)
  fails('"spine"', function() hero:create_player { joint_mask = { spien = 1 } } end)
  arms:fade_out(0.1)
  run(world, 10)
  assert(not arms:exists())
  fails("the ClipPlayer no longer exists", function() arms:play "run" end)
end)

case("a clip's events are listed", function()
  local world, hits = sinew.world(), 0
  local press = world:create_instance { prefab = "examples/press.anim" }
  press.player:play "stamp"
  run(world, 110, function()
    for _, event in ipairs(world:animation_events()) do
      if event.name == "hit" and event.instance == press and event.clip == "stamp" then hits = hits + 1 end
    end
  end)
  equal(hits, 2)
end)

case("a one-off clip lands and plays, or says why not", function()
  local world = sinew.world()
  local hero = check.hero(world)
  local once = hero:play_once { file = check.clips, name = "run", landing_tick = 0 }
  local lost = hero:play_once { file = "nowhere.glb", landing_tick = 0 }
  equal(once:state(), "loading")
  run(world, 1)
  equal(once:state(), "playing")
  equal(world:landings()[2].one_off, lost)
  assert(world:landings()[2].error:find("nowhere.glb", 1, true))
  run(world, 120)
  equal(once:state(), "over")
end)

case("a state machine comes from a file", function()
  local world = sinew.world()
  local hero = check.hero(world)
  local machine = hero:create_state_machine "examples/mannequin.states.json"
  machine:set("speed", 2)
  run(world, 1)
  equal(machine:state(), "move")
  machine:set "dash"
  run(world, 1)
  equal(machine:state(), "dash")
  equal(machine:get "dash", 0)
end)

case("a state machine comes from a table", function()
  local world = sinew.world()
  local hero = check.hero(world)
  local machine = hero:create_state_machine {
    parameters = { { name = "speed" } },
    states = {
      { name = "stand", clip = "idle" },
      { name = "move", x_parameter = "speed",
        samples = { { clip = "walk", position = 1.4 }, { clip = "run", position = 3.6 } } },
    },
    transitions = { { to = "move", conditions = { { parameter = "speed", comparison = ">", value = 0.2 } } } },
  }
  machine:set("speed", 0.2)
  run(world, 1)
  equal(machine:state(), "stand")
  machine:set("speed", 0.3)
  run(world, 1)
  equal(machine:state(), "move")
end)

case("IK reaches a point of the world", function()
  local world = sinew.world()
  local hero = check.hero(world, { translation = { 5, 0, 0 }, rotation = sinew.quat({ 0, 1, 0 }, 1) })
  local handle = hero.root:to_world { 0.3, 1.3, 0.3 }
  local arm = hero:create_two_bone_ik {
    limb = { upper = "left_upper_arm", middle = "left_lower_arm", end_joint = "left_hand" },
  }
  arm:set_goal { target = hero.root:to_local(handle) }
  hero:create_chain_ik { root = "right_upper_arm", end_joint = "right_hand" }:set_goal { target = { -0.3, 1.3, 0.3 } }
  hero:create_aim_ik { joints = { "head" } }:set_goal { target = { 1e4, 0, 0 } }
  run(world, 1)
  near(check.place_of(hero, "left_hand"), handle, 1e-3)
  near(hero.root:to_local(check.place_of(hero, "right_hand")), { -0.3, 1.3, 0.3 }, 1e-3)
  local gaze = hero:find_node "head":world_transform().rotation:rotate { 0, 0, 1 }
  near(gaze, sinew.quat({ 0, 1, 0 }, 1):rotate { 1, 0, 0 }, 1e-2)
end)
