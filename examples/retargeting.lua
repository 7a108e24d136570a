-- A clip made for a giant plays on the mannequin, which keeps its own proportions.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
local function place_of(name) return hero:find_node(name):world_transform().translation end
hero.player:load("examples/giant.anim", { retarget = true })
hero.player:play("nod", { mode = "hold" })
run(1)

local neck = place_of "head" - place_of "neck"
assert(math.abs(neck:length() - 0.101) < 0.001 and neck.z > 0.06)
