-- A graph from JSON picks the clips, and blends the walk with the run by speed.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
local machine = hero:create_state_machine "examples/mannequin.states.json"
run(0.5)
assert(machine:state() == "stand")

machine:set("speed", 2.5)
run(0.5)
assert(machine:state() == "move")

machine:set "dash"  -- a trigger
run(0.5)
assert(machine:state() == "dash")
run(2)
assert(machine:state() == "move", "a dash ends after three strides")
