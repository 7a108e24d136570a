-- A guard sweeps his gaze to and fro. If he sees the hero he stares, and soon throws things. A wall hides you.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"
local Person = require "person"

local post, range, half_angle = sinew.vec3(8.8, 0, -1), 6.5, 0.45
local patience, reload = 90, 210 -- Ticks of staring before his first throw, and between throws.

-- The cone's outline, to lie on the ground.
local fan = (function()
  local points = { { 0, 0.02, 0 }, { 0, 0, 0.1 } }
  for step = -6, 6 do table.insert(points, space.direction(half_angle * step / 6) * range + { 0, 0.02, 0 }) end
  return sinew.hull(points)
end)()

return function(game)
  local person = Person.new(game, {
    position = post, heading = 0, color = 0x56627a, layers = layers.people, turn_speed = 4,
  })
  local guard = game.history:keep { person = person, stare = 0 }
  game.scenery:block({ 9.4, 0, 2.6 }, { 11.4, 2.1, 3 }, colors.terracotta, "bricks")
  game.scenery:block({ 9.3, 2.1, 2.5 }, { 11.5, 2.25, 3.1 }, colors.stone)

  local function sees_hero()
    local cone = {
      eye = person:position() + { 0, 1.6, 0 }, direction = space.direction(person.mover:heading()),
      half_angle = half_angle, range = range, observer = person.mover.body,
    }
    return #game.world:in_view(cone, { mask = layers.hero }, { mask = layers.scenery | layers.props }) > 0
  end

  function guard.tick()
    local hero, to_post = game.hero.person, space.level(post - person:position())
    guard.stare = person.condition == "fine" and sees_hero() and guard.stare + 1 or 0
    if guard.stare > 0 then
      person:go(sinew.vec3(), space.heading(hero:position() - person:position()))
      if guard.stare % reload == patience then game.balls.throw(person, hero:chest()) end
    elseif to_post:length() > 0.3 then
      person:go(to_post:normalized() * game.character.walk_speed)
    else
      person:go(sinew.vec3(), 0.1 + 0.45 * math.sin(0.6 * game:time()))
    end
  end

  function guard.draw(frame)
    if person.condition ~= "fine" then return end
    local color = guard.stare > 0 and colors.red or colors.gold
    table.insert(frame.figures, { shape = fan, node = person.feet, color = color, opacity = 0.45 })
    if guard.stare > 0 then
      table.insert(frame.texts, { text = "I see you!", position = person:position() + { 0, 2.1, 0 }, color = 0xff9a8a })
    end
  end
  return guard
end
