-- What the run cost, for the terminal.
local sinew = require "sinew"

local Report = {}
Report.__index = Report

local stages = {
  "controllers", "forces", "broad_phase", "narrow_phase", "solve", "continuous", "events", "islands", "movers",
  "ragdolls", "skin_matrices", "nodes",
}

function Report.new(game)
  return setmetatable({ game = game, frames = 0, steps = 0, ticks = 0, seconds = {} }, Report)
end

function Report:add(ticks)
  self.frames = self.frames + 1
  if self.game.is_rewinding then return end
  self.steps, self.ticks = self.steps + 1, self.ticks + ticks
  for stage, seconds in pairs(self.game.world:last_step_times()) do
    self.seconds[stage] = (self.seconds[stage] or 0) + seconds
  end
end

function Report:print()
  local game, total = self.game, 0
  print(("%d of %s walking with %q, and %d crates"):format(
    #game.people, game.character.model:match "[^/\\]*$", game.character.clips.walk, #game.crates))
  print("vector target: " .. sinew.vector_target())
  print(("mean time of each stage, over %d ticks in %d frames:"):format(self.ticks, self.steps))
  for _, stage in ipairs(stages) do
    local mean = 1000 * (self.seconds[stage] or 0) / math.max(self.steps, 1)
    total = total + mean
    print(("  %-14s%7.3f ms"):format(stage:gsub("_", " "), mean))
  end
  print(("  %-14s%7.3f ms\nstate hash: %016x"):format("total", total, game.world:state_hash()))
end

return Report
