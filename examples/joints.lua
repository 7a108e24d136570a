-- A motor opens a door as far as its hinge allows, and then a blow tears it off.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local door = world:create_body({ position = { 0.5, 1, 0 } }, { shape = sinew.box { 0.5, 1, 0.02 }, density = 500 })
local hinge = world:create_joint {
  body_b = door, anchor = { 0, 1, 0 }, axis = { 0, 1, 0 }, strength = { force = 5000 },
  kind = { hinge = { limit = { low = 0, high = 1.5 }, motor = { mode = "velocity", velocity = 1, max_force = 50 } } },
}
run(3)
assert(math.abs(hinge:state().angles.x - 1.5) < 0.01)

door:apply_impulse { 0, 0, -500 }
world:step(1 / 60)
assert(world:events().broken_joints[1].body_b == door and not hinge:exists())
