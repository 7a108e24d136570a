-- A lamp hangs on a rope of ten cables, and the top one bears all the weight.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local knot = world:create_particle { position = { 0, 4.8, 0 }, mass = 0.1 }
local top = world:create_link { kind = "cable", particle = knot, anchor = { 0, 5, 0 }, length = 0.2 }
for index = 2, 10 do
  local below = world:create_particle { position = { 0, 5 - 0.2 * index, 0 }, mass = index < 10 and 0.1 or 4.1 }
  world:create_link { kind = "cable", particle = below, other = knot, length = 0.2 }
  knot = below
end
run(2)
assert(math.abs(knot:position().y - 3) < 0.01)
assert(math.abs(top:tension() - 5 * world:gravity():length()) < 0.5)
