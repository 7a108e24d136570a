-- Measures a clip, so that a character of any size, facing any way, can walk without sliding.
local sinew, space = require "sinew", require "space"

local samples = 24

-- Where each joint is at even times through the clip, and the box round the meshes at all of them.
local function trace(world, instance, clip)
  local paths, lower, upper = {}, nil, nil
  for _, name in ipairs(instance:joint_names()) do table.insert(paths, { name = name }) end
  for sample = 0, samples do
    instance.player:play(clip, { time = instance.player:duration(clip) * sample / samples, speed = 0, mode = "hold" })
    world:step(2 / 60) -- What is displayed lies between the last two ticks.
    for _, path in ipairs(paths) do
      path[sample + 1] = instance:find_node(path.name):world_transform().translation
    end
    local box = sample % 6 == 0 and instance:bounds()
    if box then
      local middle = space.level(box.lower + box.upper) / 2
      lower, upper = lower or box.lower, upper or box.upper
      paths.middle = paths.middle or middle
      lower.y, upper.y = math.min(lower.y, box.lower.y), math.max(upper.y, box.upper.y)
    end
  end
  return paths, lower, upper
end

local function median(values)
  table.sort(values)
  return values[#values // 2 + 1] or 0
end

-- In a walk on the spot, the lowest of the joints that swing is on the ground, and slides back at the walking speed.
local function stride(paths, least_swing)
  local swinging = {}
  for _, path in ipairs(paths) do
    local swing = 0
    for _, point in ipairs(path) do swing = math.max(swing, space.level(point - path[1]):length()) end
    if swing > least_swing then table.insert(swinging, path) end
  end
  local steps = {}
  for sample = 1, #swinging > 0 and samples or 0 do
    local function height(path) return math.max(path[sample].y, path[sample + 1].y) end
    local lowest = swinging[1]
    for _, path in ipairs(swinging) do lowest = height(path) < height(lowest) and path or lowest end
    table.insert(steps, { height = height(lowest), slide = lowest[sample] - lowest[sample + 1] })
  end
  table.sort(steps, function(a, b) return a.height < b.height end) -- A runner is in the air for much of the time.
  local xs, zs = {}, {}
  for place = 1, #steps // 2 do xs[place], zs[place] = steps[place].slide.x, steps[place].slide.z end
  return sinew.vec3(median(xs), 0, median(zs)) * samples
end

-- Gives the character's `stature`, the place of its `feet`, its `velocity` and, if the clip does not stay on the spot,
-- the `travelling_joint`. All are in the model's own units.
return function(world, instance, clip)
  local paths, lower, upper = trace(world, instance, clip)
  if not lower then return nil end
  local size = upper - lower
  local gait = {
    stature = math.max(size.y, 0.7 * math.max(size.x, size.z)), -- An animal is longer than it is tall.
    feet = paths.middle + space.up * lower.y,
  }
  local travel
  for _, path in ipairs(paths) do
    local gone = space.level(path[#path] - path[1])
    if not travel and gone:length() > 0.25 * gait.stature then travel, gait.travelling_joint = gone, path.name end
  end
  gait.velocity = (travel or stride(paths, 0.08 * gait.stature)) / math.max(instance.player:duration(clip), 0.01)
  return gait
end
