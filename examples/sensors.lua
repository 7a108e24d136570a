-- A hoop reports the ball that falls through it.
local sinew = require "sinew"
local world <close> = sinew.world()

world:create_body({ type = "static", position = { 0, 3, 0 } }, { shape = sinew.cylinder(0.23, 0.02), is_sensor = true })
local ball = world:create_body({ position = { 0, 5, 0 } }, { shape = sinew.sphere(0.12) })
local log = {}
for _ = 1, 60 do
  world:step(1 / 60)
  for _, event in ipairs(world:events().sensors) do
    if event.visitor.body == ball then table.insert(log, event.kind) end
  end
end
assert(table.concat(log, " ") == "enter exit")
