-- A hand takes hold of a handle, and the head turns to look at it.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
hero.player:play "idle"

local handle = sinew.vec3(0.4, 1.3, 0.35)
local arm = hero:create_two_bone_ik {
  limb = { upper = "left_upper_arm", middle = "left_lower_arm", end_joint = "left_hand" },
}
arm:set_goal { target = hero.root:to_local(handle) }
local gaze = hero:create_aim_ik { joints = { "neck", "head" }, forward = { 0, 0, 1 } }
gaze:set_goal { target = hero.root:to_local(handle) }
run(1)

assert((hero:find_node "left_hand":world_transform().translation - handle):length() < 0.001)
local head = hero:find_node "head":world_transform()
assert(head.rotation:rotate { 0, 0, 1 }:dot((handle - head.translation):normalized()) > 0.999)
