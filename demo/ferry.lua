-- A platform that plies between two towers, and waits a little at each.
local sinew, colors, space = require "sinew", require "colors", require "space"

local half = sinew.vec3(1.2, 0.12, 1.2)
local left, right, period = 3.05 + half.x, 10.95 - half.x, 9

return function(game)
  local function place_at(time)
    local share = space.clamp(0.5 - 0.65 * math.cos(2 * math.pi * time / period), 0, 1)
    local eased = share * share * (3 - 2 * share)
    return sinew.vec3(left + (right - left) * eased, game.island.tower_top - half.y, -10)
  end

  local scenery = game.scenery
  local body = scenery:prop({ type = "kinematic", position = place_at(0) },
    { shape = sinew.box(half), color = colors.blue })
  for _, z in ipairs { -0.8, 0.8 } do
    local rail = place_at(0) + { 0, -0.2, z }
    scenery:decorate(scenery.rod(rail - { 1.6, 0, 0 }, rail + { right - left + 1.6, 0, 0 }, 0.07, colors.iron))
  end
  scenery:sign(place_at(period / 4) + { 0, 2.6, 0 }, "Moving platform: a kinematic body")

  return {
    body = body,
    tick = function() body:move_kinematic({ position = place_at(game:time() + 1 / 60) }, 1 / 60) end,
  }
end
