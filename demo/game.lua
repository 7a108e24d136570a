-- The game is a list of parts. Each may have `tick`, called before each tick of the world; `react`, called with the
-- events of a step; and `draw`, which adds to a frame. Each is made by the file of its name, and is then `game[name]`.
local History, Scenery = require "history", require "scenery"

local Game = {}
Game.__index = Game

local parts = { "island", "crates", "bridge", "ferry", "hero", "crowd", "guard", "shrine", "balls" }

function Game.new(world, character, options)
  local game = setmetatable({ world = world, character = character, options = options, people = {} }, Game)
  game.history = History.new(world)
  game.scenery = Scenery.new(world)
  for _, name in ipairs(parts) do game[name] = require(name)(game) end
  world:step(0)
  return game
end

-- Seconds since the start. It rewinds with the world.
function Game:time() return self.world:tick_count() / 60 end

function Game:tell(message, ...)
  for _, name in ipairs(parts) do
    local handler = self[name][message]
    if handler then handler(...) end
  end
end

-- Plays `seconds` with the player's `controls`, and returns how many ticks that was.
function Game:step(seconds, controls)
  self.is_rewinding = controls.rewind
  if controls.rewind then
    self.history:rewind(seconds)
    return 0
  end
  self.hero.obey(controls)
  local ticks = self.world:step(seconds, function()
    self:tell "tick"
    for _, person in ipairs(self.people) do person:tick() end
  end)
  self:tell("react", self.world:events())
  self.history:record()
  return ticks
end

function Game:draw()
  local frame = { figures = { table.unpack(self.scenery.figures) }, tints = {}, texts = {} }
  for _, person in ipairs(self.people) do table.insert(frame.tints, person.tint) end
  self:tell("draw", frame)
  return frame
end

return Game
