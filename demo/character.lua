-- What everybody looks like and how they move: the mannequin, or the user's model made to its size.
local sinew, space, wardrobe = require "sinew", require "space", require "wardrobe"
local measure_gait = require "gait"

local Character = { height = 1.8, walk_speed = 1.5, run_speed = 4.3 }
Character.__index = Character

local function is(name, comparison, value) return { parameter = name, comparison = comparison, value = value } end

local function make_graph(clips, walk_rate, run_rate, travelling_joint)
  local moving, still = is("speed", ">", 0.2), is("speed", "<", 0.15)
  local grounded, airborne = is("air_time", "==", 0), is("air_time", ">", 0.15)
  local idle = clips.idle or clips.walk
  return {
    root_joint = travelling_joint,
    parameters = { { name = "speed" }, { name = "pace" }, { name = "air_time" } },
    states = {
      { name = "idle", clip = idle, speed = clips.idle and 1 or 0 },
      { name = "move", x_parameter = "speed", speed_parameter = "pace", samples = {
        { clip = clips.walk, position = Character.walk_speed, speed = walk_rate },
        { clip = clips.run or clips.walk, position = Character.run_speed, speed = run_rate },
      } },
      { name = "jump", clip = clips.jump or idle, mode = "hold" },
      { name = "fall", clip = clips.fall or idle },
      { name = "land", clip = clips.land or idle, mode = "hold", speed = 1.3 },
    },
    transitions = {
      { from = "idle", to = "fall", conditions = { airborne } },
      { from = "idle", to = "move", conditions = { moving }, fade = 0.15 },
      { from = "move", to = "fall", conditions = { airborne } },
      { from = "move", to = "idle", conditions = { still } },
      { from = "jump", to = "fall", exit_time = 1, fade = 0.05 },
      { from = "jump", to = "idle", conditions = { grounded }, exit_time = 0.4 },
      { from = "fall", to = "move", conditions = { grounded, moving }, fade = 0.12 },
      { from = "fall", to = "land", conditions = { grounded }, fade = 0.05 },
      { from = "land", to = "move", conditions = { moving }, fade = 0.15 },
      { from = "land", to = "idle", exit_time = 0.9 },
    },
  }
end

function Character.load(options)
  local model = options.model or options.assets .. "mannequin.glb"
  local fitting_room <close> = sinew.world()
  local clips, loads = wardrobe.choose(fitting_room, model, options)
  local probe = fitting_room:create_instance { prefab = model }
  wardrobe.dress(probe, loads)

  local walk = measure_gait(fitting_room, probe, clips.walk) or error(model .. ": the file has no mesh to show", 0)
  local run = measure_gait(fitting_room, probe, clips.run or clips.walk)
  local scale = math.abs(walk.stature - Character.height) > 0.1 and Character.height / walk.stature or 1
  local is_going = walk.velocity:length() * scale > 0.2
  local quarter_turns = is_going and math.floor(space.heading(walk.velocity) / (math.pi / 2) + 0.5) or 0
  local rotation = space.turn(-quarter_turns * math.pi / 2)

  -- Short legs hurry, within reason.
  local function rate(gait, speed, most)
    return is_going and space.clamp(speed / (gait.velocity:length() * scale), 0.6, most) or 1
  end

  return setmetatable({
    model = model, clips = clips, loads = loads,
    fit = { translation = rotation:rotate(walk.feet * -scale), rotation = rotation, scale = { scale, scale, scale } },
    graph = make_graph(clips, rate(walk, Character.walk_speed, 2), rate(run, Character.run_speed, 1.6),
      walk.travelling_joint or run.travelling_joint),
    is_humanoid = pcall(probe.create_foot_placement, probe),
    has_ragdoll = pcall(probe.create_ragdoll, probe),
  }, Character)
end

-- An instance that has its clips.
function Character:create(world, root)
  local instance = world:create_instance { prefab = self.model, root = root, is_solid = false }
  wardrobe.dress(instance, self.loads)
  return instance
end

-- Makes an instance a person's size, standing on a node and facing along its +Z.
function Character:stand_on(instance, node)
  instance.root:set_parent(node)
  instance.root:set_local_transform(self.fit)
end

return Character
