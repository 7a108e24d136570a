-- A ray finds a wall, which hides a thief from a guard until he steps out.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local THIEVES = 2
local wall = world:create_body({ type = "static", position = { 0, 1, 4 } }, { shape = sinew.box { 1, 1, 0.1 } })
local thief = world:create_body({ type = "kinematic", position = { 0, 1, 6 } },
                                { shape = sinew.capsule(0.3, 0.5), layers = THIEVES })

local hit = world:cast_ray { origin = { 0, 1, 0 }, displacement = { 0, 0, 10 } }
assert(hit.body == wall and math.abs(hit.point.z - 3.9) < 1e-4)

local sight = { eye = { 0, 1.7, 0 }, direction = { 0, 0, 1 }, half_angle = 0.8, range = 10 }
assert(#world:in_view(sight, { mask = THIEVES }) == 0)
thief:set_linear_velocity { 3, 0, 0 }
run(1)
assert(world:in_view(sight, { mask = THIEVES })[1].body == thief)
