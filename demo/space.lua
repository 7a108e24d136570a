-- A little geometry. Up is +Y, and a heading is the angle about it from +Z.
local sinew = require "sinew"
local space = { up = sinew.vec3(0, 1, 0) }

function space.level(vector) return sinew.vec3(vector.x, 0, vector.z) end

function space.heading(direction) return math.atan(direction.x, direction.z) end

function space.direction(heading) return sinew.vec3(math.sin(heading), 0, math.cos(heading)) end

function space.turn(heading) return sinew.quat(space.up, heading) end

function space.clamp(value, least, most) return math.max(least, math.min(value, most)) end

return space
