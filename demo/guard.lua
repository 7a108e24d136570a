-- A guard sweeps his gaze to and fro. If he sees the hero he stares, and soon throws things. A wall hides you.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"
local Person = require "person"

local post, range, half_angle = sinew.vec3(8.8, 0, -1), 6.5, 0.45
local blockers = { mask = layers.scenery | layers.props }
local patience, reload = 90, 210 -- Ticks of staring before his first throw, and between throws.

-- The cone is drawn on the ground as a fan of wedges, each as long as he can see that way.
local wedge_count = 16
local spread = math.tan(half_angle / wedge_count)
local wedge = sinew.hull { { 0, 0.02, 0 }, { -spread, 0.02, 1 }, { spread, 0.02, 1 }, { 0, 0, 0.5 } }

return function(game)
  local person = Person.new(game, {
    position = post, heading = 0, color = 0x56627a, layers = layers.people, turn_speed = 4,
  })
  local guard = game.history:keep { person = person, stare = 0 }
  game.scenery:block({ 9.4, 0, 2.6 }, { 11.4, 2.1, 3 }, colors.terracotta, "bricks")
  game.scenery:block({ 9.3, 2.1, 2.5 }, { 11.5, 2.25, 3.1 }, colors.stone)

  local function eye() return person:position() + { 0, 1.6, 0 } end

  local function sees_hero()
    local gaze = space.direction(person.mover:heading())
    local cone = { eye = eye(), direction = gaze, half_angle = half_angle, range = range }
    return #game.world:in_view(cone, { mask = layers.hero }, blockers) > 0
  end

  function guard.tick()
    local hero, to_post = game.hero.person, space.level(post - person:position())
    guard.stare = person.condition == "fine" and sees_hero() and guard.stare + 1 or 0
    if guard.stare > 0 then
      person:go(sinew.vec3(), space.heading(hero:position() - person:position()))
      if guard.stare % reload == patience then game.balls.throw(person, hero:chest()) end
    elseif to_post:length() > 0.3 then
      person:stroll(to_post:normalized() * game.character.walk_speed)
    else
      person:go(sinew.vec3(), 0.1 + 0.45 * math.sin(0.6 * game:time()))
    end
  end

  function guard.draw(frame)
    if person.condition ~= "fine" then return end
    local color = guard.stare > 0 and colors.red or colors.blue
    for index = 1, wedge_count do
      local angle = half_angle * ((2 * index - 1) / wedge_count - 1)
      local ray = { origin = eye(), displacement = space.direction(person.mover:heading() + angle) * range }
      local hit = game.world:cast_ray(ray, blockers)
      local length = range * (hit and hit.fraction or 1)
      table.insert(frame.figures, {
        shape = wedge, node = person.feet, rotation = space.turn(angle), scale = { length, 1, length },
        color = color, opacity = 0.45,
      })
    end
    if guard.stare > 0 then
      table.insert(frame.texts, { text = "I see you!", position = person:position() + { 0, 2.1, 0 }, color = 0xff9a8a })
    end
  end
  return guard
end
