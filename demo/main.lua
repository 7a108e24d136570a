-- Sinew's demo. `sinew demo` runs this with the options that it was given; docs/demo.md is a guide to the files.
local sinew = require "sinew"
local Camera, Character, Game, Report = require "camera", require "character", require "game", require "report"
local controls, hud, tour = require "controls", require "hud", require "tour"

local options = { anim = {}, assets = arg[0]:match "^(.-)[^/\\]*$" .. "../assets/" }
for place = 1, #arg, 2 do
  local name, value = arg[place]:sub(3), arg[place + 1]
  if name == "anim" then table.insert(options.anim, value) else options[name] = value end
end

local world = sinew.world { threads = tonumber(options.threads or 0) }
local input = world:show(hud.notice "Loading...")

local _, character = xpcall(Character.load, function(message)
  io.stderr:write(message:gsub("^.-%.lua:%d+: %w+:%S+ ", ""), "\n") -- It is about the user's files, not about these.
  os.exit(1)
end, options)
local game = Game.new(world, character, options)
local camera, report = Camera.new(game), Report.new(game)

-- With nobody at the keys, it plays itself as far as a good picture.
local autopilot = not input.has_window and tour.start(game)
local frames = tonumber(options.frames) or autopilot and tour.frames or math.huge

local function show()
  local frame = game:draw()
  frame.camera = autopilot and tour.view or camera:view()
  hud.draw(game, frame, input)
  return world:show(frame)
end

input = show()
while report.frames < frames and not (input.wants_to_close or input.pressed.escape) do
  local seconds = math.min(input.seconds, 8 / 60) -- The most that a step will run.
  report:add(game:step(seconds, autopilot and autopilot() or controls.read(input, camera.yaw)))
  camera:follow(seconds, input)
  input = show()
end
report:print()
