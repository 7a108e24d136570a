-- A rubber ball bounces, and each hit tells how loud a sound to play.
local sinew = require "sinew"
local world <close> = sinew.world()

world:create_body({ type = "static" }, { shape = sinew.plane() })
world:create_body({ position = { 0, 2, 0 } }, { shape = sinew.sphere(0.1), restitution = 0.8 })
local speeds = {}
for _ = 1, 2 * 60 do
  world:step(1 / 60)
  for _, hit in ipairs(world:events().hits) do table.insert(speeds, hit.speed) end
end
assert(math.abs(speeds[2] / speeds[1] - 0.8) < 0.05)
