local sinew = require "sinew"
local world = sinew.world()
world:create_instance {
  prefab = "hero.glb/mesh.prefab",        -- "hero.glb" alone means the same
  on_ready = function(inst)               -- runs in the next step
    local ani = inst.tag.animation[1]     -- the default controller
    ani:load "hero.ani.glb"               -- replace its clips
    ani:play "walk"
  end,
}
for _ = 1, 60 do world:step(1 / 60) end
