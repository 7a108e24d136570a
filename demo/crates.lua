-- Stacks to knock over. What falls into the lagoon floats.
local sinew, colors, space = require "sinew", require "colors", require "space"
local vec3 = sinew.vec3

local side = 0.7
local shape = sinew.box { side / 2, side / 2, side / 2 }

return function(game)
  local crates = {}

  -- `rows` says how many crates are in each, from the ground up.
  local function stack(foot, heading, rows, color)
    local turn = space.turn(heading)
    for row, count in ipairs(rows) do
      for column = 1, count do
        local position = foot + turn:rotate { (column - (count + 1) / 2) * (side + 0.04), (row - 0.5) * side, 0 }
        local crate = game.scenery:prop({ position = position, rotation = turn, mass = { mass = 6 } },
          { shape = shape, color = color, pattern = "crate" })
        game.island.float(crate)
        table.insert(crates, crate)
      end
    end
  end

  stack(vec3(0, 0, 1), 0, { 5, 4, 3, 2, 1 }, colors.wood)
  stack(vec3(-8.5, 0, 3), 0.6, { 3, 2, 2, 1 }, colors.teal)
  stack(vec3(-10, 0, -4.4), 0, { 1, 1, 1, 1 }, colors.violet)
  stack(vec3(6, 0, -4.2), 0, { 3, 2, 1 }, colors.gold)
  return crates
end
