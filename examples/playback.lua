-- A walk fades into a run, and a second player staggers the upper body once.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
hero.player:play "walk"
run(0.5)
hero.player:play("run", {}, { seconds = 0.3 })
assert(hero.player:is_fading())

local flinch = hero:create_player { joint_mask = { spine = 1 }, fade_in = 0.1, detach_when_finished = true }
flinch:play("stagger", { mode = "hold" })
run(2)
assert(hero.player:playing() == "run" and not hero.player:is_fading())
assert(not flinch:exists(), "it has detached itself")
