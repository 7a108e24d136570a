-- Plays when there is no window: the hero runs up and throws.
local sinew = require "sinew"

local tour = { frames = 150 }

local function hold(frames, controls)
  for _ = 1, frames do coroutine.yield(controls) end
end

local function throw(game, kind, target)
  local origin = game.hero.person:chest()
  hold(1, { throw = kind, aim = { origin = origin + (target - origin) * 0.9, displacement = target - origin } })
end

-- Gives a function that gives each frame's controls.
function tour.start(game)
  return coroutine.wrap(function()
    hold(70, {})
    throw(game, "heavy", sinew.vec3(0, 1.6, 1))
    hold(math.maxinteger, {})
  end)
end

return tour
