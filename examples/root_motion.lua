-- A clip's travel is taken out of the pose and moves the instance, so it adds up from lap to lap.
local sinew = require "sinew"
local world <close> = sinew.world()

local drone = world:create_instance { prefab = "examples/drone.anim" }
drone.player:set_root_motion { joint = "hull" }
drone.player:play "fly"  -- 2 m in a second
for _ = 1, 3 * 60 do
  world:step(1 / 60)
  drone.root:set_local_transform { translation = drone.root:to_world(drone:root_motion().translation) }
end
assert(math.abs(drone:find_node "hull":world_transform().translation.z - 6) < 0.01)
