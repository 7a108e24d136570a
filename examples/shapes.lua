-- A hull and a dumbbell of three shapes land on a height field.
local sinew = require "sinew"
local world <close> = sinew.world()
local function run(seconds) for _ = 1, seconds * 60 do world:step(1 / 60) end end

local ground = sinew.height_field { columns = 2, rows = 2, heights = { 1, 1, 1, 1 }, spacing_x = 10, spacing_z = 10 }
world:create_body({ type = "static" }, { shape = ground })

local pyramid = sinew.hull { { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 }, { -1, 0, 1 }, { 0, 1.5, 0 } }
local rock = world:create_body({ position = { 2, 2, 2 } }, { shape = pyramid, density = 2000 })

local dumbbell = world:create_body({ position = { 6, 2, 6 } }, {
  shape = sinew.capsule(0.05, 0.5), offset = { rotation = sinew.quat({ 0, 0, 1 }, math.pi / 2) },
})
for _, x in ipairs { -0.5, 0.5 } do
  dumbbell:create_shape { shape = sinew.sphere(0.25), offset = { position = { x, 0, 0 } } }
end
run(2)
assert(math.abs(rock:mass() - 4000) < 1, "2 cubic metres")
assert(math.abs(rock:position().y - 1) < 0.01 and math.abs(dumbbell:position().y - 1.25) < 0.01)
