-- Rewinding. A snapshot holds the whole world, but none of the script's variables: those that change are kept in
-- tables that are saved beside it.
local History = {}
History.__index = History

local interval = 2 -- Ticks between snapshots, which is also how many times as fast as life it rewinds.
local capacity = 8 * 60 // interval

function History.new(world)
  return setmetatable({ world = world, tables = {}, moments = {}, owed = 0 }, History)
end

-- The fields of this table will rewind with the world. Tables within it are not copied.
function History:keep(fields)
  table.insert(self.tables, fields)
  return fields
end

local function copy(from, to)
  for key in pairs(to) do to[key] = nil end
  for key, value in pairs(from) do to[key] = value end
  return to
end

function History:record()
  local tick, last = self.world:tick_count(), self.moments[#self.moments]
  if last and tick < last.tick + interval then return end

  local moment = #self.moments == capacity and table.remove(self.moments, 1) or {}
  if moment.snapshot then self.world:save_into(moment.snapshot) else moment.snapshot = self.world:save() end
  moment.tick = tick
  for place, fields in ipairs(self.tables) do moment[place] = copy(fields, moment[place] or {}) end
  table.insert(self.moments, moment)
end

function History:rewind(seconds)
  local moments = self.moments
  self.owed = self.owed + seconds * 60 * interval
  while #moments > 1 and moments[#moments].tick - moments[#moments - 1].tick <= self.owed do
    self.owed = self.owed - (table.remove(moments).tick - moments[#moments].tick)
  end
  if #moments <= 1 then self.owed = 0 end

  local moment = moments[#moments]
  if not moment then return end
  self.world:restore(moment.snapshot)
  for place, fields in ipairs(self.tables) do copy(moment[place], fields) end
end

return History
