-- The mannequin has no tail, so an arm hangs loose, and streams in the wind.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
local function place_of(name) return hero:find_node(name):world_transform().translation end
local arm = hero:create_spring_bones { chains = { { root = "left_upper_arm", stiffness = 1, drag = 2 } } }
run(3)
assert(place_of "left_hand".y < 1)

arm:set_wind { 0, 0, -10 }
run(3)
assert(place_of "left_hand".z < -0.3)
