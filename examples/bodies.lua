-- Crates are dropped into a stack, come to rest and fall asleep.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

world:create_body({ type = "static" }, { shape = sinew.plane() })
local crate, top = sinew.box { 0.5, 0.5, 0.5 }, nil
for level = 1, 5 do top = world:create_body({ position = { 0, 1.1 * level, 0 } }, { shape = crate }) end
run(4)
assert(math.abs(top:position().y - 4.5) < 0.02)
assert(world:counts().sleeping_bodies == 5)
