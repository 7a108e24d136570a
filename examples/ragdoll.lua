-- A ragdoll is fitted to the model. It reels from a punch, is knocked out, and gets up.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

world:create_body({ type = "static" }, { shape = sinew.plane() })
local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
local function place_of(name) return hero:find_node(name):world_transform().translation end
hero.player:play "idle"
local ragdoll = hero:create_ragdoll()
run(0.5)

ragdoll:hit { part = "head", impulse = { 0, 0, -15 }, point = place_of "head" }
assert(ragdoll:is_recovering())
run(2)
assert(not ragdoll:is_recovering())

ragdoll:set_mode "limp"
ragdoll:body "chest":apply_impulse { 0, 0, -80 }
run(3)
assert(ragdoll:speed() < 0.2 and place_of "head".y < 0.5)

hero:get_up { face_up_clip = "get_up_face_up", face_down_clip = "get_up_face_down", play = { mode = "hold" } }
run(2.5)
assert(hero.player:is_finished() and place_of "head".y > 1.55)
