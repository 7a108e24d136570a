-- People stroll round the middle of the square, in lanes that go opposite ways, and find their way back if shoved.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"
local Person = require "person"

local middle = sinew.vec3(0, 0, 1)
local clothes = { colors.blue, colors.gold, colors.teal, colors.pink, colors.violet, colors.leaves, colors.red }

return function(game)
  local crowd = {}
  local count = tonumber(game.options.crowd or 48)
  local lane_count = math.max(4, math.ceil(math.sqrt(count / 4)))

  for index = 0, count - 1 do
    -- Outer lanes take more people. The golden ratio spreads each lane's unevenly, but with no two in one place.
    local lane = math.floor(lane_count * ((index + 0.5) / count) ^ 0.8)
    local radius, way = 2.7 + 0.8 * lane, lane % 2 * 2 - 1
    local angle = 2 * math.pi * index * 0.618
    local person = Person.new(game, {
      position = middle + space.direction(angle) * radius, heading = angle + way * math.pi / 2,
      color = clothes[index % #clothes + 1], layers = layers.people,
    })
    local speed = game.character.walk_speed * (0.7 + 0.06 * (lane % 4))
    table.insert(crowd, { person = person, radius = radius, way = way, speed = speed, start = index % 13 * 0.07 })
  end

  function crowd.tick()
    for _, walker in ipairs(crowd) do
      local here = walker.person:position()
      local angle = space.heading(here - middle) + walker.way * 0.6 / walker.radius
      local ahead = middle + space.direction(angle) * walker.radius
      if game:time() >= walker.start then walker.person:go(space.level(ahead - here):normalized() * walker.speed) end
    end
  end
  return crowd
end
