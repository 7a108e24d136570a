-- Step on the disc before the statue, and a bow is loaded from its own file, played once and let go.
local sinew, colors, layers = require "sinew", require "colors", require "layers"

return function(game)
  local world, scenery, character = game.world, game.scenery, game.character
  local top = game.island.tower_top
  local shrine = game.history:keep { heading = math.pi, position = sinew.vec3(0, top, -11.5) }

  scenery:block({ -1.1, top, -15 }, { 1.1, top + 0.7, -13 }, colors.stone)
  local statue = character:create(world)
  character:stand_on(statue, world:create_node {
    translation = { 0, top + 0.7, -14 }, rotation = sinew.quat({ 0, 1, 0 }, 0.9), scale = { 2.4, 2.4, 2.4 },
  })
  local pose = character.clips.run or character.clips.walk
  statue.player:play(pose, { time = 0.2 * statue.player:duration(pose), speed = 0 })

  scenery:decorate { shape = sinew.cylinder(0.75, 0.02), translation = shrine.position, color = colors.gold }
  scenery:sign(shrine.position + { 0, 2.4, 0 }, "Step on the disc to load a bow")
  local zone = world:create_body({ type = "static", position = shrine.position + { 0, 1, 0 } },
    { shape = sinew.cylinder(0.3, 1), is_sensor = true, mask = layers.hero })

  function shrine.is_bowing() return shrine.bow ~= nil and shrine.bow:state() ~= "over" end

  function shrine.react(events)
    local hero = game.hero.person
    if hero.condition ~= "fine" or shrine.is_bowing() then return end
    for _, event in ipairs(events.sensors) do
      if event.kind == "enter" and event.sensor.body == zone then
        -- It loads in the background. Naming the tick on which it lands makes every replay the same.
        shrine.bow = hero.instance:play_once {
          file = game.options.assets .. "bow.ani.glb", retarget = true, order = 3,
          landing_tick = world:tick_count() + 12,
        }
      end
    end
  end

  function shrine.draw(frame) table.insert(frame.tints, { instance = statue, color = colors.gold }) end
  return shrine
end
