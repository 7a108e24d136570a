-- A clip is loaded from its own file in the background, played once over the idle, and let go.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
local function place_of(name) return hero:find_node(name):world_transform().translation end
hero.player:play "idle"

local bow = hero:play_once { file = "assets/bow.ani.glb", name = "bow" }
while bow:state() == "loading" do world:step(1 / 60) end
assert(not world:landings()[1].error)
run(1)
assert(place_of "head".y < 1.4)
run(2)
assert(bow:state() == "over" and place_of "head".y > 1.55)
