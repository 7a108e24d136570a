-- Measures a clip, so that a character of any size, facing any way, can walk without sliding.
local sinew, space = require "sinew", require "space"

local samples = 40

local function hold(world, instance, clip, share)
  instance.player:play(clip, { time = instance.player:duration(clip) * share, speed = 0, mode = "hold" })
  world:step(2 / 60) -- What is displayed lies between the last two ticks.
end

-- For each joint, where it is at even times through the clip, how low it comes and how far it swings.
local function trace(world, instance, clip)
  local paths = {}
  for place, name in ipairs(instance:joint_names()) do paths[place] = { name = name, low = math.huge, swing = 0 } end
  for sample = 0, samples do
    hold(world, instance, clip, sample / samples)
    for _, path in ipairs(paths) do
      local point = instance:find_node(path.name):world_transform().translation
      table.insert(path, point)
      path.low, path.swing = math.min(path.low, point.y), math.max(path.swing, space.level(point - path[1]):length())
    end
  end
  return paths
end

-- How far a joint slides back from one sample to the next while it is at its lowest, and how unsteadily.
local function slide_of(path)
  local steps, count = {}, samples // 5
  for sample = 1, samples do steps[sample] = { from = path[sample], to = path[sample + 1] } end
  table.sort(steps, function(a, b) return a.from.y + a.to.y < b.from.y + b.to.y end)
  local mean, spread = sinew.vec3(), 0
  for place = 1, count do mean = mean + space.level(steps[place].from - steps[place].to) / count end
  for place = 1, count do spread = spread + (steps[place].from - steps[place].to - mean):length() end
  return mean, spread / mean:length()
end

-- In a walk on the spot, a planted foot slides back steadily, at the walking speed.
local function slide_of_feet(paths, stature)
  local floor, best, least = math.huge, sinew.vec3(), math.huge
  local function swings(path) return path.swing > 0.06 * stature end
  for _, path in ipairs(paths) do floor = swings(path) and math.min(floor, path.low) or floor end
  for _, path in ipairs(paths) do
    if swings(path) and path.low < floor + 0.08 * stature then
      local slide, unsteadiness = slide_of(path)
      if unsteadiness < least then best, least = slide, unsteadiness end
    end
  end
  return best
end

-- Gives the character's `stature`, the place of its `feet`, its `velocity` and, if the clip does not stay on the spot,
-- the `travelling_joint`. All are in the model's own units. Gives nil if it has no mesh.
return function(world, instance, clip)
  hold(world, instance, clip, 0)
  local box = instance:bounds()
  if not box then return nil end
  local size = box.upper - box.lower
  local gait = {
    stature = math.max(size.y, 0.7 * math.max(size.x, size.z)), -- An animal is longer than it is tall.
    feet = space.level(box.lower + box.upper) / 2 + space.up * box.lower.y,
  }

  local paths, stride = trace(world, instance, clip), nil
  for _, path in ipairs(paths) do
    local gone = space.level(path[#path] - path[1])
    if not stride and gone:length() > 0.25 * gait.stature then stride, gait.travelling_joint = gone, path.name end
  end
  stride = stride or slide_of_feet(paths, gait.stature) * samples
  gait.velocity = stride / math.max(instance.player:duration(clip), 0.01)
  return gait
end
