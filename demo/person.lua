-- Somebody who walks, jumps, staggers, falls and gets up. A mover carries them and a state machine animates them.
-- They have a ragdoll only from a blow until they are over it.
local space = require "space"

local Person = {}
Person.__index = Person

-- `def` has a position, a heading, a color, layers and perhaps a turn_speed.
function Person.new(game, def)
  local world, character = game.world, game.character
  local number = #game.people + 1
  local instance = character:create(world, { translation = def.position, rotation = space.turn(def.heading) })
  local mover = instance:create_mover {
    layers = def.layers, group = number, user_value = number,
    acceleration = 22, air_acceleration = 10, gravity_scale = 1.6, turn_speed = def.turn_speed or 6,
  }
  local feet = world:create_node { body = mover.body }
  character:stand_on(instance, feet)

  game.people[number] = game.history:keep(setmetatable({
    game = game, number = number, layers = def.layers, instance = instance, mover = mover, feet = feet,
    machine = instance:create_state_machine(character.graph),
    tint = { instance = instance, color = def.color, material = "shell" },
    condition = "fine", since = 0, air_time = 0,
  }, Person))
  return game.people[number]
end

-- Of their feet, or of the ground under their pelvis while they are down.
function Person:position()
  if self.condition == "down" then return self.instance.ragdoll:body():position() - { 0, 0.15, 0 } end
  return self.mover:position()
end

function Person:chest() return self:position() + { 0, self.condition == "down" and 0.15 or 1.25, 0 } end

-- They face the way that they go, unless they are given a heading.
function Person:go(velocity, heading)
  if self.condition ~= "fine" then return end
  heading = heading or velocity:length() > 0.1 and space.heading(velocity) or nil
  self.mover:set_input { velocity = velocity, heading = heading }
end

function Person:jump()
  if self.condition == "fine" then self.mover:jump(6.2) end
end

-- For those who find their own way: if the quay stops them in the water, they jump out.
function Person:stroll(velocity)
  self:go(velocity)
  local is_wading = self.mover:ground() and self.mover:position().y < -0.3
  if is_wading and self.mover:velocity():dot(velocity) < 0.5 * velocity:dot(velocity) then self:jump() end
end

function Person:become(condition) self.condition, self.since = condition, self.game:time() end

local function nearest_part(ragdoll, point)
  local nearest, least = nil, math.huge
  for _, part in ipairs(ragdoll:parts()) do
    local distance = (ragdoll:body(part):position() - point):length()
    if distance < least then nearest, least = part, distance end
  end
  return nearest
end

-- A blow makes them stagger. A heavy one, or one that finds them off balance, knocks them down.
function Person:strike(point, impulse, is_heavy)
  local character, instance = self.game.character, self.instance
  if not character.has_ragdoll then return end
  if is_heavy then self.mover.body:apply_impulse { 0, 320, 0 } end -- A new ragdoll starts with the mover's velocity.
  local ragdoll = instance.ragdoll
    or instance:create_ragdoll { mass = 70, layers = self.layers, user_value = self.number }
  if is_heavy or self.condition ~= "fine" then
    ragdoll:set_mode "limp"
    self.mover:set_input {}
    self:become "down"
  else
    self.mover:set_input { heading = space.heading(-impulse) } -- The clip is of a blow from the front.
    self:become "staggering"
    if character.clips.stagger then
      instance.player:play(character.clips.stagger, { mode = "hold" })
      self.machine:set_weight(0, 0.12)
    end
  end
  ragdoll:hit { part = nearest_part(ragdoll, point), impulse = impulse, point = point }
end

function Person:get_up()
  local clips = self.game.character.clips
  self.machine:set_weight(clips.get_up_face_up and 0 or 1)
  self.instance:get_up { face_up_clip = clips.get_up_face_up, face_down_clip = clips.get_up_face_down }
  self:become "rising"
end

function Person:recover()
  local ragdoll, elapsed = self.instance.ragdoll, self.game:time() - self.since
  if self.condition == "down" then
    if elapsed > 1.2 and ragdoll:speed() < 0.25 or elapsed > 6 then self:get_up() end
  elseif self.condition == "fine" then
    if not ragdoll:is_recovering() then ragdoll:destroy() end
  elseif elapsed > 1 and (self.machine:weight() == 1 or self.instance.player:is_finished()) then
    self.machine:set_weight(1, 0.25)
    self:become "fine"
  end
end

function Person:tick()
  if self.instance.ragdoll then self:recover() end

  local machine, ground, velocity = self.machine, self.mover:ground(), self.mover:velocity()
  local is_in_air = not ground and self.condition == "fine"
  if is_in_air and velocity.y > 3 and machine:state() ~= "jump" then machine:enter("jump", 0.06) end
  self.air_time = is_in_air and self.air_time + 1 / 60 or 0

  if ground then velocity = velocity - ground.velocity end
  local speed = self.condition == "fine" and space.level(velocity):length() or 0
  local smoothed = machine:get "speed" + (speed - machine:get "speed") * 0.3
  machine:set("speed", smoothed)
  machine:set("pace", space.clamp(smoothed / self.game.character.walk_speed, 0.3, 1))
  machine:set("air_time", self.air_time)
end

return Person
