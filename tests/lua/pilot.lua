-- Plays the demo as a player would, through its controls alone.
package.path = "demo/?.lua;" .. package.path
local sinew, layers, space = require "sinew", require "layers", require "space"
local Character, Game = require "character", require "game"

local Pilot = {}
Pilot.__index = Pilot

function Pilot.new(options)
  options.assets, options.anim = "assets/", options.anim or {}
  local game = Game.new(sinew.world(), Character.load(options), options)
  return setmetatable({ game = game, hero = game.hero.person }, Pilot)
end

function Pilot:frame(controls)
  self.game:step(1 / 60, controls or {})
  if self.watch then self.watch() end
end

function Pilot:hold(seconds, controls)
  for _ = 1, math.floor(seconds * 60 + 0.5) do self:frame(controls) end
end

-- Plays until `is_done`, which must be within `seconds`. `steer` gives the controls.
function Pilot:await(seconds, is_done, steer)
  for _ = 0, seconds * 60 do
    if is_done() then return end
    self:frame(steer and steer())
  end
  local hero = self.hero
  error(("not within %g s; the hero is %s at %s"):format(seconds, hero.condition, hero:position()), steer and 3 or 2)
end

function Pilot:run_to(x, z)
  local function way() return space.level(sinew.vec3(x, 0, z) - self.hero:position()) end
  self:await(15, function() return way():length() < 0.15 end, function()
    return { move = way():normalized(), walk = way():length() < 0.6 }
  end)
end

-- As a click on the point does.
function Pilot:throw_at(point, kind)
  local origin = self.hero:chest()
  self:frame { throw = kind, aim = { origin = origin, displacement = (point - origin) * 2 } }
end

function Pilot:ground()
  local ground = self.hero.mover:ground()
  return ground and ground.body
end

-- Above whatever scenery is under it.
function Pilot.height_of(person, joint)
  local ray = { origin = person.instance:find_node(joint):world_transform().translation, displacement = { 0, -10, 0 } }
  return 10 * person.game.world:cast_ray(ray, { mask = layers.scenery }).fraction
end

return Pilot
