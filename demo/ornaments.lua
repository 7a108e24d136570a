-- Trees, bunting and the hills across the water.
local sinew, colors, space = require "sinew", require "colors", require "space"
local vec3 = sinew.vec3

-- A rough ball of radius 1, with its points on a sunflower's spiral.
local lump = (function()
  local points = {}
  for index = 1, 26 do
    local height = index / 13.5 - 1
    points[index] = space.direction(2.4 * index) * math.sqrt(1 - height ^ 2) + space.up * height
  end
  return sinew.hull(points)
end)()

local function add_lump(scenery, place, scale, color)
  scenery:build { shape = lump:scaled(scale), translation = place, rotation = space.turn(place.x), color = color }
end

local function tree(scenery, foot)
  scenery:build { shape = sinew.cylinder(0.7, 0.2), translation = foot + { 0, 0.2, 0 }, color = colors.terracotta }
  scenery:build { shape = sinew.cylinder(0.13, 1.5), translation = foot + { 0, 1.5, 0 }, color = colors.bark }
  add_lump(scenery, foot + { 0, 3.7, 0 }, { 1.4, 1.2, 1.4 }, colors.leaves)
  add_lump(scenery, foot + { 0.9, 3.1, 0.4 }, { 0.9, 0.75, 0.9 }, colors.leaves)
  add_lump(scenery, foot + { -0.9, 3.2, -0.2 }, { 0.95, 0.8, 0.95 }, colors.cypress)
end

local function cypress(scenery, foot, height)
  add_lump(scenery, foot + space.up * (0.46 * height), vec3(0.15, 0.54, 0.15) * height, colors.cypress)
end

local function hill(scenery, middle, radius, height)
  add_lump(scenery, middle, { 1.25 * radius, 0.25 * height, radius }, colors.sand)
  add_lump(scenery, middle, { radius, height, 0.8 * radius }, colors.leaves)
  for index = 1, 4 do
    local offset = space.direction(2.4 * index + middle.x) * (0.14 * index * radius)
    cypress(scenery, middle + offset + space.up * (height * (0.9 - 0.09 * index)), 5 - 0.4 * index)
  end
end

local pennant = sinew.hull { { -0.17, 0, 0 }, { 0.17, 0, 0 }, { 0, -0.42, 0 }, { 0, 0, 0.02 } }
local pennant_colors = { colors.red, colors.gold, colors.white, colors.blue, colors.teal }

-- Between the tops of two poles that stand at `from` and `to`.
local function bunting(scenery, from, to)
  local height, count = 3.4, math.floor((to - from):length() / 0.5)
  for _, foot in ipairs { from, to } do
    local middle = foot + space.up * (height / 2)
    scenery:build { shape = sinew.cylinder(0.05, height / 2), translation = middle, color = colors.white }
  end
  local function point(share) return from + (to - from) * share + space.up * (height - 3 * share * (1 - share)) end
  for index = 1, count do
    scenery:decorate(scenery.rod(point((index - 1) / count), point(index / count), 0.012, colors.white))
    scenery:decorate {
      shape = pennant, color = pennant_colors[index % #pennant_colors + 1],
      translation = point((index - 0.5) / count), rotation = space.turn(space.heading(to - from) + math.pi / 2),
    }
  end
end

return function(scenery, island)
  local top = island.tower_top
  for _, foot in ipairs { vec3(-14, 0, 9.5), vec3(14, 0, 9.5), vec3(-14, 0, 3), vec3(14, 0, 4) } do
    tree(scenery, foot)
  end
  for _, side in ipairs { -1, 1 } do
    bunting(scenery, vec3(2.75 * side, top, -11.75), vec3(11.25 * side, top, -11.75))
    cypress(scenery, vec3(2.2 * side, top, -14.7), 5)
    cypress(scenery, vec3(14.2 * side, top, -11.3), 3.5)
  end
  for index = 1, 11 do
    local away, radius = 44 + 9 * (index % 3), 7 + 2 * (index * 7 % 4)
    hill(scenery, space.direction(2.4 * index) * away + space.up * island.sea_bed, radius, 0.45 * radius)
  end
end
