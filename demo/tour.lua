-- Plays when there is no window: the hero runs up and throws, before a camera that stands still.
local sinew = require "sinew"
local vec3 = sinew.vec3

local tour = {
  frames = 179,
  view = { target = { 1, 1.65, 1 }, distance = 13.4, yaw = 0.14, pitch = 0.19, field_of_view = 0.72 },
}

local function hold(frames, controls)
  for _ = 1, frames do coroutine.yield(controls or {}) end
end

local function throw(kind, target)
  hold(1, { throw = kind, aim = { origin = target, displacement = vec3(0, 0, -0.01) } })
  hold(21)
end

local function walker_nearest(game, point)
  local nearest
  for _, walker in ipairs(game.crowd) do
    local chest = walker.person:chest() + walker.person.mover:velocity() * 0.4
    if not nearest or (chest - point):length() < (nearest - point):length() then nearest = chest end
  end
  return nearest or point
end

-- Gives a function that gives each frame's controls.
function tour.start(game)
  return coroutine.wrap(function()
    hold(78, { move = vec3(5.2, 0, -2.2):normalized() })
    hold(28)
    hold(10, { jump = true })
    throw("heavy", vec3(0.5, 1.5, 1.4))
    throw("heavy", walker_nearest(game, vec3(3, 1, 6)))
    hold(1, { jump = true })
    hold(3)
    throw("light", vec3(-2, 1.4, 6))
    hold(math.maxinteger)
  end)
end

return tour
