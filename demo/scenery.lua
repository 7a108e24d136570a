-- Makes things that are both solid and seen. A thing is described as a figure of `world:show` is.
local sinew, layers, space = require "sinew", require "layers", require "space"

local Scenery = {}
Scenery.__index = Scenery

function Scenery.new(world) return setmetatable({ world = world, figures = {}, signs = {} }, Scenery) end

-- Only seen.
function Scenery:decorate(figure)
  table.insert(self.figures, figure)
  return figure
end

-- Solid, and never moves.
function Scenery:build(figure)
  self:decorate(figure)
  local place = { type = "static", position = figure.translation, rotation = figure.rotation }
  return self.world:create_body(place, { shape = figure.shape, layers = layers.scenery })
end

-- The same for a box between two corners.
function Scenery:block(lower, upper, color, pattern)
  local half = (sinew.vec3() + upper - lower) / 2
  return self:build { shape = sinew.box(half), translation = half + lower, color = color, pattern = pattern }
end

-- Solid, and moves: the figure hangs from a node that follows the body.
function Scenery:prop(def, figure)
  local body = self.world:create_body(def, { shape = figure.shape, layers = layers.props })
  figure.node = self.world:create_node { body = body }
  self:decorate(figure)
  return body
end

-- Words that appear as the hero comes near.
function Scenery:sign(position, text) table.insert(self.signs, { position = position, text = text }) end

local unit_rod = sinew.cylinder(1, 0.5)

-- The figure of a rope or a pole.
function Scenery.rod(from, to, radius, color)
  local span = to - from
  local axis = space.up:cross(span)
  local rotation = axis:length() > 0 and sinew.quat(axis, math.atan(axis:length(), span.y)) or nil
  return {
    shape = unit_rod, color = color,
    translation = from + span / 2, rotation = rotation, scale = { radius, span:length(), radius },
  }
end

return Scenery
