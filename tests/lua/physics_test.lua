local sinew, check = require "sinew", require "check"
local case, equal, near, fails, run, ball = check.case, check.equal, check.near, check.fails, check.run, check.ball

case("vectors and rotations have operators", function()
  local v = sinew.vec3(1, 2, 3)
  equal(tostring(2 * v - v / 2 + { x = 1, y = 0, z = 0 }), "{2.5, 3, 4.5}")
  equal(tostring(-v:cross { 0, 0, 1 }), "{-2, 1, -0}")
  local quarter = sinew.quat({ 0, 5, 0 }, math.pi / 2)
  near((quarter * quarter):rotate(v), { -1, 2, -3 })
end)

case("every kind of shape rests on every kind of ground", function()
  local corners = { { -9, 0, -9 }, { -9, 0, 9 }, { 9, 0, 9 }, { 9, 0, -9 } }
  local cube = {}
  for i = 0, 7 do cube[i + 1] = { (i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5 } end
  local terrain = sinew.height_field { columns = 2, rows = 2, heights = { 0, 0, 0, 0 }, spacing_x = 9, spacing_z = 9 }
  for _, ground in ipairs { sinew.plane(), sinew.mesh(corners, { 1, 2, 3, 1, 3, 4 }), terrain } do
    for _, shape in ipairs { sinew.sphere(0.5), sinew.box { 1, 0.5, 1 }, sinew.cylinder(1, 0.5), sinew.hull(cube) } do
      local world <close> = sinew.world()
      world:create_body({ type = "static" }, { shape = ground })
      local body = world:create_body({ position = { 3, 1, 5 } }, { shape = shape })
      run(world, 90)
      near(body:position(), { 3, 0.5, 5 }, 0.02)
      equal(body:shapes()[1]:def().shape:kind(), shape:kind())
    end
  end
  fails("0 is not from 1 to 4", function() sinew.mesh(corners, { 0, 1, 2 }) end)
end)

case("impulses and forces move a body", function()
  local world = sinew.world { gravity = { 0, 0, 0 } }
  local body = ball(world, { 0, 0, 0 }, { mass = { mass = 2 }, locks = { linear = { z = true } } })
  body:apply_impulse { 4, 0, 4 }
  body:apply_force { 0, 120, 0 }
  run(world, 1)
  near(body:linear_velocity(), { 2, 1, 0 }, 1e-4)
  body:apply_impulse({ 0, 1, 0 }, body:position() + { 0.5, 0, 0 })
  assert(body:angular_velocity().z > 1)
end)

case("a hinge follows its motor, and a weak joint breaks", function()
  local world = sinew.world()
  local door = world:create_body({ position = { 0.5, 1, 0 } }, { shape = sinew.box { 0.5, 1, 0.05 } })
  local hinge = world:create_joint {
    body_b = door, anchor = { 0, 1, 0 }, axis = { 0, 1, 0 },
    kind = { hinge = { limit = { low = 0, high = 2 }, motor = { mode = "position" } } },
  }
  hinge:set_target(1)
  run(world, 60)
  near(hinge:state().angles.x, 1, 0.01)
  equal(door:joints()[1], hinge)
  hinge:set_strength { force = 1 }
  run(world, 1)
  equal(world:events().broken_joints[1].joint, hinge)
  assert(not hinge:exists())
  fails("one key", function() world:create_joint { body_b = door, kind = { hinge = {}, fixed = {} } } end)
end)

case("generators act on bodies, particles and everything", function()
  local world = sinew.world { gravity = { 0, 0, 0 }, sleep_speed = 0 }
  local body, particle = ball(world, { 0, -1, 0 }, { mass = { mass = 1 } }), world:create_particle { mask = 0 }
  world:create_force { gravity = { target = "everything", acceleration = { 0, -10, 0 } } }
  local spring = world:create_force { spring = { a = body, b = { point = { 0, 0, 0 } }, stiffness = 50, damping = 9 } }
  world:create_force { drag = { target = particle, linear = 5 } }
  run(world, 240)
  near(body:position(), { 0, -0.2, 0 }, 0.01)
  near(particle:velocity(), { 0, -2, 0 }, 0.1)
  spring:set_def { spring = { a = body, b = { point = { 0, 0, 0 } }, stiffness = 25, damping = 9 } }
  body:set_gyroscopic(false)
  run(world, 240)
  near(body:position(), { 0, -0.4, 0 }, 0.01)
  equal(body:def().is_gyroscopic, false)
  body:destroy()
  assert(not spring:exists())
end)

case("a particle hangs from a cable", function()
  local world = sinew.world()
  local bob = world:create_particle { position = { 0, -1, 0 }, mass = 2 }
  local cable = world:create_link { kind = "cable", particle = bob, anchor = { 0, 0, 0 }, length = 2 }
  equal(bob:is_asleep(), false)
  run(world, 120)
  equal(bob:is_asleep(), true)
  near(bob:position(), { 0, -2, 0 }, 0.01)
  near(cable:tension(), 2 * 9.81, 0.1)
  equal(world:particles()[1], bob)
end)

case("queries give the same handles that were made", function()
  local world, floor = check.world()
  local body = ball(world, { 0, 2, 0 }, { user_value = -7 })
  local down = { origin = { 0, 5, 0 }, displacement = { 0, -10, 0 } }
  local hit = world:cast_ray(down)
  equal(hit.body, body)
  equal(hit.body_value, -7)
  near(hit.point, { 0, 2.5, 0 })
  equal(world:cast_ray(down, { ignored_body = body }).body, floor)
  equal(world:cast_ray(down, { mask = 1 << 63 }), nil)
  equal(#world:cast_ray_all(down), 2)
  local cast = { shape = sinew.sphere(0.5), start = { position = down.origin }, displacement = down.displacement }
  near(world:cast_shape(cast).fraction, 0.2, 1e-3)
  equal(world:overlap(sinew.sphere(1), { position = { 0, 3, 0 } })[1].shape, body:shapes()[1])
  near(world:closest_point { 1, 2, 0 }.distance, 0.5)
  equal(world:in_view { eye = { 0, 2, 3 }, half_angle = 0.2, range = 4 }[1].body, body)
end)

case("a fall makes sensor, contact, hit and sleep events in turn", function()
  local world = check.world()
  world:create_body({ type = "static", position = { 0, 2, 0 } }, { shape = sinew.sphere(0.1), is_sensor = true })
  local log = {}
  local names = { [ball(world, { 0, 4, 0 })] = "ball" }
  local function note(what, body) log[#log + 1] = what .. " " .. names[body] end
  local function either(event) return names[event.a.body] and event.a.body or event.b.body end
  run(world, 180, function()
    collectgarbage()
    local events = world:events()
    for _, event in ipairs(events.sensors) do note(event.kind, event.visitor.body) end
    for _, event in ipairs(events.contacts) do note(event.kind, either(event)) end
    for _, event in ipairs(events.hits) do note("hit", either(event)) end
    for _, event in ipairs(events.sleep) do note("sleep", event.body) end
  end)
  equal(table.concat(log, ", "), "enter ball, exit ball, begin ball, hit ball, sleep ball")
end)
