-- Sinew's demo. `sinew demo` runs this with the options that it was given; docs/demo.md is a guide to the files.
local sinew = require "sinew"
local Camera, Game, Report = require "camera", require "game", require "report"
local controls, hud, tour = require "controls", require "hud", require "tour"

local options = { anim = {}, assets = arg[0]:match "^(.-)[^/\\]*$" .. "../assets/" }
for place = 1, #arg, 2 do
  local name, value = arg[place]:sub(3), arg[place + 1]
  if name == "anim" then table.insert(options.anim, value) else options[name] = value end
end

local world = sinew.world { threads = tonumber(options.threads or 0) }
local input = world:show(hud.notice "Loading...")

local is_ready, game = pcall(Game.new, world, options)
if not is_ready then
  io.stderr:write(game:gsub("^.-%.lua:%d+: ", ""), "\n") -- It is about the user's files, not about these.
  os.exit(1, true)
end
local camera, report = Camera.new(game), Report.new(game)

local function show()
  local frame = game:draw()
  frame.camera = camera:view()
  hud.draw(game, frame, input)
  return world:show(frame)
end

-- With nobody at the keys, it plays itself as far as a good picture.
local autopilot = not input.has_window and tour.start(game)
local frames = tonumber(options.frames) or autopilot and tour.frames or math.huge

input = show()
while report.frames < frames and not (input.wants_to_close or input.pressed.escape) do
  local seconds = math.min(input.seconds, 8 / 60)
  report:add(game:step(seconds, autopilot and autopilot() or controls.read(input, camera.yaw)))
  camera:follow(seconds, input)
  input = show()
end
report:print()
