-- A machine whose clip is written by hand, in press.anim, reports each blow of its ram.
local sinew = require "sinew"
local world <close> = sinew.world()

local press = world:create_instance { prefab = "examples/press.anim" }
press.player:play "stamp"
local blows = 0
for _ = 1, 4 * 60 do
  world:step(1 / 60)
  for _, event in ipairs(world:animation_events()) do
    if event.name == "hit" then blows = blows + 1 end
  end
end
assert(blows == 4, "one a second")
