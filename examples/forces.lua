-- A raft half as dense as water floats half sunk, and drifts until its mooring holds it.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local raft = world:create_body({ position = { 0, 1, 0 } }, { shape = sinew.box { 1, 0.25, 1 }, density = 500 })
world:create_force { buoyancy = { target = "everything", current = { 1, 0, 0 } } }
world:create_force { bungee = { a = raft, b = { point = { 0, 0, 0 } }, rest_length = 3, stiffness = 20000 } }
run(30)
assert(math.abs(raft:position().y) < 0.02)
assert(raft:position().x > 3 and raft:position().x < 3.3)
