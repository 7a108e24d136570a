-- Throwing, and what a ball does to whom it hits.
local sinew, colors, layers, space = require "sinew", require "colors", require "layers", require "space"

local light = { shape = sinew.sphere(0.13), mass = 2, color = colors.red, blow = 25 }
local heavy = { shape = sinew.sphere(0.3), mass = 45, color = colors.iron, blow = 60 }
local most_balls = 24
local release, follow_through = 12, 21 -- Ticks into a throw.

return function(game)
  local world = game.world
  local balls = { speed = 15 }
  local flying = game.history:keep {} -- Oldest first.
  local throws = game.history:keep {} -- By the thrower's number.

  local function launch(person, target, kind)
    local hand = person:position() + space.turn(person.mover:heading()):rotate { -0.2, 1.6, 0.35 }
    local seconds = space.clamp((target - hand):length() / balls.speed, 0.05, 1.5)
    local velocity = (target - hand):normalized() * balls.speed - world:gravity() * (seconds / 2)
    local body = world:create_body({
      position = hand, linear_velocity = velocity, mass = { mass = kind.mass }, is_continuous = true,
    }, {
      shape = kind.shape, restitution = 0.25, rolling_friction = 0.02, layers = layers.balls, group = person.number,
    })
    game.island.float(body)
    local figure = { shape = kind.shape, color = kind.color, node = world:create_node { body = body } }
    table.insert(flying, { body = body, kind = kind, figure = figure })
    if #flying > most_balls then
      local oldest = table.remove(flying, 1)
      oldest.figure.node:destroy()
      oldest.body:destroy()
    end
  end

  function balls.throw(person, target, is_heavy)
    if person.condition ~= "fine" or throws[person.number] then return end
    local tick = world:tick_count()
    throws[person.number] = { target = target, kind = is_heavy and heavy or light, start = tick }
    if game.character.is_humanoid then -- Added to whatever the legs are doing.
      person.instance:play_once {
        file = game.options.assets .. "throw.ani.glb", retarget = true, mode = "additive", order = 2,
        speed = 1.3, fade_in = 0, landing_tick = tick,
      }
    end
  end

  -- What somebody is throwing at, if they are.
  function balls.aim_of(person) return throws[person.number] and throws[person.number].target end

  function balls.tick()
    for number, person in ipairs(game.people) do
      local throw = throws[number]
      local age = throw and world:tick_count() - throw.start
      if age == release and person.condition == "fine" then launch(person, throw.target, throw.kind) end
      if age == follow_through then throws[number] = nil end
    end
  end

  local function ball_of(body)
    for _, ball in ipairs(flying) do
      if ball.body == body then return ball end
    end
  end

  function balls.react(events)
    local struck = {}
    for _, hit in ipairs(events.hits) do
      local ball, target, direction = ball_of(hit.a.body), hit.b, hit.normal
      if not ball then ball, target, direction = ball_of(hit.b.body), hit.a, -hit.normal end
      local person = game.people[target.body_value]
      if ball and person and hit.speed > 3 and not struck[person] then
        struck[person] = true
        person:strike(hit.point, direction * ball.kind.blow, ball.kind == heavy)
      end
    end
  end

  function balls.draw(frame)
    for _, ball in ipairs(flying) do table.insert(frame.figures, ball.figure) end
  end
  return balls
end
