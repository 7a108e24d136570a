-- People stroll round the middle of the square, in lanes that go opposite ways, and find their way back if shoved.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"
local Person = require "person"

local middle = sinew.vec3(0, 0, 1)
local lanes = {
  { radius = 2.7, way = -1, speed = 1.05, share = 0.16 },
  { radius = 3.6, way = 1, speed = 1.3, share = 0.22 },
  { radius = 4.5, way = -1, speed = 1.15, share = 0.28 },
  { radius = 5.4, way = 1, speed = 1.4, share = 0.34 },
}
local clothes = { colors.blue, colors.gold, colors.teal, colors.pink, colors.violet, colors.leaves, colors.red }

return function(game)
  local crowd, total, shares = {}, tonumber(game.options.crowd or 36), 0

  for _, lane in ipairs(lanes) do
    shares = shares + lane.share
    local count = math.floor(total * shares + 0.5) - #crowd
    for place = 1, count do
      local angle = 2 * math.pi * (place + 0.2 * math.sin(2.4 * #crowd)) / count
      local person = Person.new(game, {
        position = middle + space.direction(angle) * lane.radius, heading = angle + lane.way * math.pi / 2,
        color = clothes[#crowd % #clothes + 1], layers = layers.people,
      })
      -- Each sets off at a moment of their own, so that they do not march in step.
      table.insert(crowd, { person = person, lane = lane, start = #crowd * 0.618 % 1 })
    end
  end

  function crowd.tick()
    for _, walker in ipairs(crowd) do
      local lane, here = walker.lane, walker.person:position()
      local angle = space.heading(here - middle) + lane.way * 0.6 / lane.radius
      local way = space.level(middle + space.direction(angle) * lane.radius - here):normalized()
      if game:time() >= walker.start then walker.person:stroll(way * lane.speed) end
    end
  end
  return crowd
end
