-- A world is rolled back and takes the same course. Then a new one loads it, as from a save game.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

world:create_body({ type = "static" }, { shape = sinew.plane() })
local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
hero.player:play "run"
hero:create_ragdoll { mode = "powered" }
run(0.5)

local snapshot = world:save()
hero.ragdoll:set_mode "limp"
run(1)
local outcome = world:state_hash()
world:restore(snapshot)
hero.ragdoll:set_mode "limp"
run(1)
assert(world:state_hash() == outcome)

local loaded <close> = sinew.world { threads = 2 }
local twin = loaded:create_instance { prefab = "assets/mannequin.glb" }
loaded:restore(sinew.snapshot(snapshot:bytes()))
twin.ragdoll:set_mode "limp"
for _ = 1, 60 do loaded:step(1 / 60) end
assert(loaded:state_hash() == outcome)
