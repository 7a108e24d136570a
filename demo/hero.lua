-- The person whom the player steers.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"
local Person = require "person"

return function(game)
  local person = Person.new(game, {
    position = sinew.vec3(0, 0, 9), heading = math.pi, color = colors.white, layers = layers.hero, turn_speed = 13,
  })
  if game.character.is_humanoid then person.instance:create_foot_placement({}, layers.scenery | layers.props) end
  local hero = { person = person }

  -- Where the nearest person in front will be when the ball arrives, or else straight ahead.
  local function target_ahead()
    local direction = space.direction(person.mover:heading())
    local cone = { eye = person:chest(), direction = direction, half_angle = 0.3, range = 14 }
    local seen = game.world:in_view(cone, { mask = layers.people }, { mask = layers.scenery | layers.props })[1]
    local victim = seen and game.people[seen.body_value]
    return victim and victim:chest() + victim.mover:velocity() * (0.2 + seen.distance / game.balls.speed)
      or cone.eye + direction * 9
  end

  local function target_under(ray)
    local hit = game.world:cast_ray(ray, { mask = layers.scenery | layers.props | layers.people })
    return hit and hit.point or ray.origin + ray.displacement
  end

  -- `controls` are as controls.lua describes them.
  function hero.obey(controls)
    if game.shrine.is_bowing() then return person:go(sinew.vec3(), game.shrine.heading) end

    if controls.throw then
      local target = controls.aim and target_under(controls.aim) or target_ahead()
      game.balls.throw(person, target, controls.throw == "heavy")
    end
    local speed = controls.walk and game.character.walk_speed or game.character.run_speed
    local aim = game.balls.aim_of(person)
    person:go((controls.move or sinew.vec3()) * speed, aim and space.heading(aim - person:position()))
    if controls.jump then person:jump() end
  end
  return hero
end
