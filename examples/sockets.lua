-- A torch hangs from a hand, and is found again by a tag.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local hero = world:create_instance {
  prefab = "assets/mannequin.glb",
  root = { translation = { 5, 0, 0 } },
  on_ready = function(instance)
    instance.player:load "assets/mannequin.ani.glb"
    instance.player:play "run"
    local grip = world:create_node { parent = instance:find_node "right_hand", translation = { -0.1, 0, 0 } }
    instance:add_tag("light", grip)
  end,
}
run(1)

local torch, hand = hero.tag.light[1]:world_transform(), hero:find_node "right_hand":world_transform()
assert(math.abs((torch.translation - hand.translation):length() - 0.1) < 1e-4 and torch.translation.x > 4)
