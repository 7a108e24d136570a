-- A rope bridge: planks on hinges, and hand ropes of particles that are tied to them.
local sinew, colors = require "sinew", require "colors"
local vec3 = sinew.vec3

local left, right, middle, across = -11, -3, -10, vec3(0, 0, 1)
local plank_count, half_width, sag, rail_height = 18, 0.8, 0.45, 1

return function(game)
  local world, scenery = game.world, game.scenery
  local bridge, ropes = { planks = {} }, {}

  local function hinge_point(index)
    local share = index / plank_count
    return vec3(left + (right - left) * share, game.island.tower_top - 0.05 - 4 * sag * share * (1 - share), middle)
  end
  local function hinge(a, b, index)
    world:create_joint { body_a = a, body_b = b, anchor = hinge_point(index), axis = across, kind = { hinge = {} } }
  end

  local shape = sinew.box { 0.44 * (right - left) / plank_count, 0.05, half_width }
  for index = 1, plank_count do
    local from, span = hinge_point(index - 1), hinge_point(index) - hinge_point(index - 1)
    bridge.planks[index] = scenery:prop({
      position = from + span / 2, rotation = sinew.quat(across, math.atan(span.y, span.x)),
      mass = { mass = 20 }, linear_damping = 0.8, angular_damping = 2,
    }, { shape = shape, color = colors.wood })
    hinge(bridge.planks[index - 1], bridge.planks[index], index - 1)
  end
  hinge(bridge.planks[plank_count], nil, plank_count)

  for _, edge in ipairs { -half_width, half_width } do
    local previous
    for index = 0, plank_count + 1 do
      local plank = bridge.planks[index]
      local foot = (plank and plank:position() or hinge_point(math.min(index, plank_count))) + { 0, 0, edge }
      local top = foot + { 0, rail_height, 0 }
      local knot = world:create_particle { position = top, is_kinematic = not plank, damping = 2, mask = 0 }
      if previous then
        world:create_link { kind = "cable", particle = knot, other = previous }
        table.insert(ropes, { knot = knot, other = previous })
      end
      if plank then
        world:create_link { kind = "cable", particle = knot, body = plank, anchor = foot }
        table.insert(ropes, { knot = knot, plank = world:create_node { body = plank, translation = { 0, 0, edge } } })
      else
        scenery:build { shape = sinew.cylinder(0.08, 0.7), translation = foot + { 0, 0.5, 0 }, color = colors.bark }
      end
      previous = knot
    end
  end
  scenery:sign(hinge_point(plank_count / 2) + { 0, 2.6, 0 }, "Rope bridge: hinges, particles and cables")

  function bridge.draw(frame)
    for _, rope in ipairs(ropes) do
      local other = rope.other and rope.other:position() or rope.plank:displayed_transform().translation
      table.insert(frame.figures, scenery.rod(rope.knot:position(), other, rope.other and 0.028 or 0.012, colors.rope))
    end
  end
  return bridge
end
