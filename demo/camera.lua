-- Follows the hero, and keeps out of walls.
local sinew, controls, layers, space = require "sinew", require "controls", require "layers", require "space"

local Camera = {}
Camera.__index = Camera

local above_feet, lens = sinew.vec3(0, 1.7, 0), sinew.sphere(0.3)

function Camera.new(game)
  local target = game.hero.person:position() + above_feet
  return setmetatable({ game = game, target = target, yaw = 0, pitch = 0.26, wanted = 7.5, distance = 7.5 }, Camera)
end

local function ease(seconds, time_constant) return 1 - math.exp(-seconds / time_constant) end

function Camera:follow(seconds, input)
  local person = self.game.hero.person
  local feet = person.condition == "down" and person:position() or person.feet:displayed_transform().translation
  local level, upright = ease(seconds, 0.1), ease(seconds, 0.22) -- Slower upwards, which smooths stairs and jumps.
  self.target = self.target + (feet + above_feet - self.target) * sinew.vec3(level, upright, level)

  self.yaw = self.yaw - 2.2 * seconds * controls.axis(input, "q", "e")
  if input.held.mouse_right or input.held.mouse_middle then
    self.yaw = self.yaw - 4 * input.drag_x
    self.pitch = space.clamp(self.pitch + 3 * input.drag_y, -0.1, 1.4)
  end
  self.wanted = space.clamp(self.wanted * 0.88 ^ input.wheel, 2, 30)

  local backwards = space.direction(self.yaw) * math.cos(self.pitch) + space.up * math.sin(self.pitch)
  local cast = { shape = lens, start = { position = self.target }, displacement = backwards * self.wanted }
  local wall = self.game.world:cast_shape(cast, { mask = layers.scenery })
  local room = math.max(1, self.wanted * (wall and wall.fraction or 1))
  self.distance = self.distance + (room - self.distance) * ease(seconds, room < self.distance and 0.05 or 0.4)
end

function Camera:view()
  return { target = self.target, distance = self.distance, yaw = self.yaw, pitch = self.pitch, field_of_view = 0.8 }
end

return Camera
