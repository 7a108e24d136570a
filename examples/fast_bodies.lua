-- A bullet that covers 5 m in a tick still hits a plank 2 cm thick.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

world:set_gravity { 0, 0, 0 }
local plank = world:create_body({ position = { 0, 0, 12 } }, { shape = sinew.box { 0.5, 0.5, 0.01 } })
local bullet = world:create_body({ linear_velocity = { 0, 0, 300 }, is_continuous = true },
                                 { shape = sinew.sphere(0.01), density = 11000 })
run(0.5)
assert(bullet:position().z < plank:position().z and plank:linear_velocity().z > 0.5)
