local sinew, check = require "sinew", require "check"
local case, equal, near, fails, run = check.case, check.equal, check.near, check.fails, check.run

case("a ragdoll is found by a ray, reels, falls and gets up", function()
  local world = check.world()
  local hero = check.hero(world)
  hero.player:play "idle"
  equal(hero.ragdoll, nil)
  local ragdoll = hero:create_ragdoll()
  run(world, 2)
  local shot = { origin = check.place_of(hero, "head") + { 0, 0.05, 2 }, displacement = { 0, 0, -4 } }
  local hit = world:cast_ray(shot)
  local struck = hit.body:ragdoll_part()
  struck.ragdoll:hit { part = struck.part, impulse = { 0, 0, -10 }, point = hit.point }
  assert(struck.instance == hero and hero.ragdoll == ragdoll and ragdoll:body "head" == hit.body)
  assert(ragdoll:is_recovering())
  ragdoll:set_mode("limp", { first = "left_upper_arm" })
  assert(ragdoll:mode "left_lower_arm" == "limp" and ragdoll:mode() == "animated")
  ragdoll:set_mode "limp"
  run(world, 180)
  assert(check.place_of(hero, "head").y < 0.7)
  hero:get_up()
  run(world, 60)
  assert(check.place_of(hero, "head").y > 1.4)
  local pelvis = ragdoll:body()
  ragdoll:destroy()
  assert(not pelvis:exists())
  fails("no longer exists", function() ragdoll:body() end)
end)

case("a mover walks up a step and jumps", function()
  local world = check.world()
  local step = world:create_body({ type = "static", position = { 0, 0, 6 } }, { shape = sinew.box { 5, 0.2, 5 } })
  local hero = check.hero(world)
  local mover = hero:create_mover()
  mover:set_input { velocity = { 0, 0, 2 }, heading = 0 }
  run(world, 90)
  near(mover:position(), { 0, 0.2, 2.93 }, 0.1)
  near(hero.root:world_transform().translation, mover:position(), 1e-3)
  equal(mover:ground().body, step)
  mover:jump(4)
  run(world, 10)
  equal(mover:ground(), nil)
  equal(hero.mover, mover)
  mover.body:destroy()
  assert(not mover:exists() and hero.mover == nil)
end)

case("feet find a ledge, and spring bones droop", function()
  local world = check.world()
  world:create_body({ type = "static", position = { 1.02, 0, 0 } }, { shape = sinew.box { 1, 0.2, 1 } })
  local hero = check.hero(world)
  hero.player:play "run"
  run(world, 1)
  hero.player:set_speed(0)
  local foot, hand = check.place_of(hero, "left_foot"), check.place_of(hero, "right_hand")
  hero:create_foot_placement()
  hero:create_spring_bones { chains = { { root = "right_upper_arm", stiffness = 0, collides = false } } }
  run(world, 120)
  near(check.place_of(hero, "left_foot").y, foot.y + 0.2, 0.03)
  assert(check.place_of(hero, "right_hand").y < hand.y - 0.05)
end)

local function busy_world(def)
  local world = check.world(def)
  local hero = check.hero(world)
  hero:create_state_machine "examples/mannequin.states.json":set("speed", 2)
  hero:create_mover():set_input { velocity = { 0, 0, 2 } }
  hero:create_ragdoll { mode = "powered" }
  for height = 1, 4 do check.ball(world, { 0.1 * height, height, 2 }) end
  run(world, 20)
  return world, hero
end

case("a snapshot rolls back, and its bytes go on alike in another world with threads", function()
  local world, hero = busy_world()
  local snapshot = world:save()
  run(world, 40)
  local later = world:state_hash()
  local extra, player = check.ball(world, { 9, 9, 9 }), hero.player
  hero:destroy()
  world:restore(snapshot)
  assert(hero:exists() and hero.player == player and not extra:exists())
  run(world, 40)
  equal(world:state_hash(), later)

  local other = sinew.world { threads = 3 }
  other:restore(sinew.snapshot(snapshot:bytes()))
  run(other, 40)
  equal(other:state_hash(), later)
  fails("sinew.snapshot: ", function() sinew.snapshot(snapshot:bytes():sub(1, -2)) end)
end)

case("a restore brings back the on_ready calls that were waiting, and drops later ones", function()
  local world, log = sinew.world(), ""
  local function spawn(name)
    world:create_instance { prefab = check.model, on_ready = function() log = log .. name end }
  end
  spawn "a"
  local snapshot = world:save()
  run(world, 1)
  spawn "b"
  world:restore(snapshot)
  spawn "c"
  run(world, 2)
  equal(log, "aac")
end)
