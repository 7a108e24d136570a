local sinew, check = require "sinew", require "check"
local case, equal, near, fails = check.case, check.equal, check.near, check.fails

case("a game's loop runs with no window, at 60 frames a second", function()
  local world = check.world()
  local hero, shape = check.hero(world), sinew.sphere(0.5)
  local ball = world:create_body({ position = { 0, 3, 1 } }, { shape = shape })
  local figure = { shape = shape, node = world:create_node { body = ball }, color = 0xe5484d }
  repeat
    local input = world:show {
      camera = { target = ball:position(), distance = 8 },
      figures = { figure },
      texts = { { text = "Space\tkick", anchor = { 0, 1 } } },
    }
    if input.pressed.space then ball:apply_impulse { 0, 3000, 0 } end
    world:step(input.seconds)
  until input.pressed.escape or ball:is_asleep()
  near(ball:position(), { 0, 0.5, 1 }, 0.01)

  local input = world:show { tints = { { instance = hero, color = 0x808080 } } }
  near(input.seconds, 1 / 60)
  assert(not (input.has_window or input.wants_to_close or input.cursor_ray or next(input.held) or next(input.pressed)))
end)

case("a frame that cannot be drawn is refused by name", function()
  local world = check.world()
  local node = world:create_node()
  node:destroy()
  fails("camera: distance", function() world:show { camera = { distance = 0 } } end)
  fails("to_sun", function() world:show { stage = { to_sun = { 0, 0, 0 } } } end)
  fails("opacity", function() world:show { figures = { { opacity = 2 } } } end)
  fails("0xffffff", function() world:show { texts = { { color = 0x1000000 } } } end)
  fails("needs an instance", function() world:show { tints = { {} } } end)
  fails("no longer exists", function() world:show { figures = { { node = node } } } end)
  fails("inside the world's step", function() world:step(1 / 60, function() world:show() end) end)
end)

case("bounds hold the meshes where they are shown", function()
  local world = check.world()
  local hero = check.hero(world, { translation = { 5, 1, 0 }, scale = { 2, 2, 2 } })
  local clips_alone = world:create_instance { prefab = check.clips }
  world:step(0)
  local box = hero:bounds()
  near((box.lower.x + box.upper.x) / 2, 5, 1e-3)
  near(box.lower.y, 1, 0.01)
  near(box.upper.y, 4.6, 0.02)
  equal(clips_alone:bounds(), nil)
end)

case("clips can be chosen by name, and added to those that are there", function()
  local player = check.hero(sinew.world()).player
  player:load(check.clips, { names = { "run", "idle" } })
  player:load("assets/bow.ani.glb", { keep = true })
  player:load(check.clips, { names = { "run" }, keep = true, retarget = true })
  equal(table.concat(player:clips(), " "), "idle bow run")
  fails('"wlak"', function() player:load(check.clips, { names = { "wlak" } }) end)
  equal(#player:clips(), 3)
end)
