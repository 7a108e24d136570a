-- Turns keys into controls: `move`, a level direction in the world; `walk`, `jump` and `rewind`; `throw`, which is
-- "light" or "heavy"; and `aim`, a ray to throw at the end of. Any may be left out.
local sinew, space = require "sinew", require "space"

local controls = {}

controls.help = [[
W A S D	run; with Shift, walk
Space	jump
F, G	throw a ball, a cannonball
Click	throw at the pointer
R	hold to rewind
Q E, right drag	turn the camera
H, O, Esc	help, outlines, quit]]

-- From -1 to 1. A tap that was over within the frame still counts.
function controls.axis(input, less, more)
  local function value(key) return (input.held[key] or input.pressed[key]) and 1 or 0 end
  return value(more) - value(less)
end

function controls.read(input, camera_yaw)
  local axis, pressed = controls.axis, input.pressed
  local across = axis(input, "a", "d") + axis(input, "left", "right")
  local back = axis(input, "w", "s") + axis(input, "up", "down")
  return {
    move = space.turn(camera_yaw):rotate(sinew.vec3(across, 0, back):normalized()),
    walk = input.held.shift,
    jump = pressed.space,
    rewind = input.held.r,
    throw = pressed.g and "heavy" or (pressed.f or pressed.mouse_left) and "light",
    aim = pressed.mouse_left and input.cursor_ray,
  }
end

return controls
