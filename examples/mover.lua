-- A character walks up three steps, with its feet fitted to them, and jumps.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

world:create_body({ type = "static" }, { shape = sinew.plane() })
for step = 1, 3 do
  local slab = sinew.box { 2, 0.15 * step, 5 }
  world:create_body({ type = "static", position = { 0, 0, 6 + 0.4 * step } }, { shape = slab })
end
local hero = world:create_instance { prefab = "assets/mannequin.glb" }
hero.player:load "assets/mannequin.ani.glb"
hero.player:play "walk"
hero:create_foot_placement()
local mover = hero:create_mover()
mover:set_input { velocity = { 0, 0, 1.4 }, heading = 0 }
run(3)
assert(mover:ground() and math.abs(mover:position().y - 0.45) < 0.02)

mover:jump(4)
run(0.4)
assert(not mover:ground() and mover:position().y > 1.1)
