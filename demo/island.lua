-- A square in a shallow lagoon, and three towers behind it: stairs go up the first, and a ramp down from the last.
local sinew, colors, layers = require "sinew", require "colors", require "layers"
local decorate = require "ornaments"
local vec3 = sinew.vec3

local island = { sea_bed = -0.8, sea_level = -0.3, tower_top = 3 }
local bed, top = island.sea_bed, island.tower_top

local function tower(scenery, left, right, back, front)
  scenery:block({ left + 0.2, bed, back + 0.2 }, { right - 0.2, top - 0.3, front - 0.2 }, colors.terracotta, "bricks")
  scenery:block({ left, top - 0.3, back }, { right, top, front }, colors.stone, "bricks")
  scenery:block({ left, bed, back }, { right, 0.25, front }, colors.stone, "bricks")
end

local function stairs(scenery, left, right, front)
  local count, tread = 16, 0.34
  for step = 1, count do
    local back = front + (count - step) * tread
    local height = top * step / (count + 1)
    scenery:block({ left, bed, back }, { right, height - 0.06, back + tread }, colors.terracotta)
    scenery:block({ left, height - 0.06, back }, { right, height, back + tread }, colors.stone)
  end
end

-- From `high` at z = `back` down to `low` at z = `front`.
local function ramp(scenery, left, right, back, high, front, low)
  local corners = {}
  for _, x in ipairs { left, right } do
    for _, corner in ipairs { { x, high, back }, { x, low, front }, { x, bed - 0.1, back }, { x, bed - 0.1, front } } do
      table.insert(corners, corner)
    end
  end
  scenery:build { shape = sinew.hull(corners), color = colors.stone, pattern = "bricks" }
end

return function(game)
  local scenery = game.scenery
  game.world:create_body({ type = "static" }, { shape = sinew.plane { offset = bed }, layers = layers.scenery })
  scenery:decorate { shape = sinew.plane { offset = island.sea_level }, color = colors.water, opacity = 0.45 }
  scenery:block({ -15.5, bed, -5 }, { 15.5, 0, 11 }, colors.sand, "bricks")

  tower(scenery, -15, -11, -12, -8)
  tower(scenery, -3, 3, -15.5, -8)
  tower(scenery, 11, 15, -12, -8)
  stairs(scenery, -14.2, -11.8, -8)
  ramp(scenery, 11.8, 14.2, -8, top, 0, 0)
  ramp(scenery, -9.5, -6.5, 11, 0, 15, bed)
  ramp(scenery, -9.5, -6.5, -5, 0, -7.5, bed)
  scenery:sign(vec3(-13, 3, -4), "Stairs: IK puts each foot on its step")
  decorate(scenery, island)

  local stage = {
    to_sun = { -0.62, 0.62, 0.48 }, shadow_radius = 30, floor_height = bed, floor_color = colors.lagoon, tile_size = 2,
  }
  return {
    tower_top = top,
    draw = function(frame) frame.stage = stage end,
    float = function(body)
      game.world:create_force { buoyancy = { target = body, surface = { offset = island.sea_level } } }
    end,
  }
end
