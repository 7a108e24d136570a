local sinew, check = require "sinew", require "check"
local case, equal, near, fails, run, ball = check.case, check.equal, check.near, check.fails, check.run, check.ball

case("an error names the line, the function, the place in the arguments and the cause", function()
  local world = sinew.world()
  local body = ball(world, { 0, 0, 0 })
  fails('World:create_body: def: BodyDef has no field "postion"; did you mean "position"',
    function() world:create_body { postion = { 0, 0, 0 } } end)
  fails('no BodyType "dinamic"; did you mean "dynamic"', function() body:set_type "dinamic" end)
  fails("def: mass: center: y: expected a number, got string",
    function() world:create_body { mass = { center = { 0, "1", 0 } } } end)
  fails("a Vec3 is 3 numbers", function() body:apply_force { 1, 2 } end)
  fails("a Vec3 is 3 numbers", function() body:apply_force { 1, 2, 3, x = 1 } end)
  fails("got NaN", function() body:set_gravity_scale(0 / 0) end)
  fails("expected an integer, got 1.5", function() sinew.world { substeps = 1.5 } end)
  fails("out of range", function() sinew.world { substeps = (1 << 32) + 8 } end)
  fails("item 2: expected Vec3, got boolean", function() sinew.hull { { 0, 0, 0 }, true } end)
  fails("gaps", function() sinew.hull { { 0, 0, 0 }, nil, { 1, 1, 1 } } end)
  fails("call a method with a colon", function() world.step(check.tick) end)
  fails("too many arguments", function() body:apply_force({ 1, 0, 0 }, nil, 3) end)
  fails("expected Body, got World", function() world:create_joint { body_a = world } end)
  fails("of another world", function() sinew.world():create_joint { body_a = body } end)
  fails("zero byte", function() world:create_instance { prefab = check.model .. "\0" } end)
  fails("Body:wake: ", function() error(select(2, pcall(body.wake)), 0) end)
end)

case("tables are read without running their metamethods", function()
  local trap = { __index = error, __len = error, __pairs = error }
  near(ball(sinew.world(), setmetatable({ 1, 2, 3 }, trap), setmetatable({}, trap)):position(), { 1, 2, 3 })
end)

case("an error in on_ready reaches the script as it was raised, and the others run next time", function()
  local world, ran, thrown = sinew.world(), false, {}
  world:create_instance { prefab = check.model, on_ready = function() error(thrown) end }
  world:create_instance { prefab = check.model, on_ready = function() ran = true end }
  equal(select(2, pcall(world.step, world, check.tick)), thrown)
  assert(not ran and world:tick_count() == 0)
  fails("dt must be", function() world:step(-1) end)
  assert(not ran)
  run(world, 1)
  assert(ran and world:tick_count() == 1)
end)

case("before_tick runs for each tick, and after an error no more", function()
  local world, calls = sinew.world(), 0
  equal(world:step(3.5 * check.tick, function() calls = calls + 1 end), 3)
  fails("oops", function() world:step(3 * check.tick, function() calls = calls + 1; error "oops" end) end)
  equal(calls, 4)
  equal(world:tick_count(), 6)
end)

case("a callback cannot step, restore or close its world, or yield", function()
  local world = sinew.world()
  local snapshot = world:save()
  fails("inside the world's step", function() world:step(1, function() world:step(1) end) end)
  fails("inside the world's step", function() world:step(1, function() world:restore(snapshot) end) end)
  fails("inside the world's step", function() world:step(1, function() world:close() end) end)
  local resumed, message = coroutine.resume(coroutine.create(world.step), world, 1, coroutine.yield)
  assert(not resumed and message:find "yield")
  equal(world:step(check.tick), 1)
end)

case("a handle keeps its world, and a world that only its callback names is collected", function()
  local body = ball(sinew.world(), { 1, 2, 3 })
  local watched = setmetatable({}, { __mode = "k" })
  do
    local world = sinew.world()
    world:create_instance { prefab = check.model, on_ready = function() return world end }
    watched[world] = true
  end
  collectgarbage()
  collectgarbage()
  near(body:position(), { 1, 2, 3 })
  equal(next(watched), nil)
end)

case("a handle that a finaliser brings back is refused", function()
  local revived
  setmetatable({ sinew.world(), sinew.sphere(1) }, { __gc = function(pair) revived = pair end })
  collectgarbage()
  fails("the World has been collected", function() revived[1]:step(1) end)
  fails("the Shape has been collected", function() revived[2]:kind() end)
end)

case("a finaliser can close the world while its events are being handed over", function()
  local world = check.world()
  for place = 1, 300 do ball(world, { 2 * place, 0.5, 0 }) end
  run(world, 1)
  collectgarbage()
  local closed_inside
  setmetatable({}, { __gc = function()
    closed_inside = debug.traceback():find "events" ~= nil
    world:close()
  end })
  local events
  repeat events = world:events() until closed_inside ~= nil
  assert(closed_inside)
  equal(#events.contacts, 300)
  fails("the world has been closed", function() events.contacts[300].a.body:position() end)
end)
