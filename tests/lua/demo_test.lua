-- One game of the demo, played from start to end with no display. Nobody is ever teleported.
local check, Pilot = require "check", require "pilot"
local controls, hud = require "controls", require "hud"
local case, equal, near, height_of = check.case, check.equal, check.near, Pilot.height_of

local pilot = Pilot.new { crowd = 16 }
local game, hero = pilot.game, pilot.hero
local world, guard = game.world, game.guard

local function keys(held, pressed) return controls.read({ held = held, pressed = pressed or {} }, 0) end
local function words_on_screen()
  local frame, words = game:draw(), ""
  hud.draw(game, frame, { pressed = {} })
  world:show(frame)
  for _, text in ipairs(frame.texts) do words = words .. text.text .. "\n" end
  return words
end

case("the keys are shown", function()
  local words = words_on_screen()
  for _, key in ipairs { "W A S D", "Shift", "Space", "throw", "rewind" } do assert(words:find(key), key) end
end)

case("they make the hero idle, walk, run and jump", function()
  pilot:hold(0.5)
  equal(hero.machine:state(), "idle")
  pilot:hold(1, keys { d = true, shift = true })
  near(hero.mover:velocity(), { 1.5, 0, 0 }, 0.01)
  equal(hero.machine:state(), "move")
  pilot:hold(1, keys { a = true })
  near(hero.mover:velocity(), { -4.3, 0, 0 }, 0.01)
  near(hero.machine:get "speed", 4.3, 0.01)
  pilot:hold(0.6)

  local states, highest = { hero.machine:state() }, 0
  function pilot.watch()
    if hero.machine:state() ~= states[#states] then table.insert(states, hero.machine:state()) end
    highest = math.max(highest, hero:position().y)
  end
  pilot:frame(keys({}, { space = true }))
  pilot:hold(1.5)
  pilot.watch = nil
  equal(table.concat(states, " "), "idle jump fall land idle")
  near(highest, 1.2, 0.1)
end)

case("the crowd strolls, and the stacks stand", function()
  local before = {}
  for place, walker in ipairs(game.crowd) do before[place] = walker.person:position() end
  pilot:hold(2)
  equal(#before, 16)
  for place, walker in ipairs(game.crowd) do assert((walker.person:position() - before[place]):length() > 1.5) end
  for _, crate in ipairs(game.crates) do assert(crate:is_asleep()) end
end)

case("the hero runs through a stack of crates", function()
  local function heights()
    local sum = 0
    for _, crate in ipairs(game.crates) do sum = sum + crate:position().y end
    return sum
  end
  local before = heights()
  pilot:run_to(-7, 5.5)
  pilot:run_to(-10.5, 0)
  pilot:run_to(-13, -1.5)
  pilot:hold(1)
  assert(heights() < before - 2)
end)

case("climbs the stairs without leaving the ground", function()
  function pilot.watch() assert(pilot:ground()) end
  pilot:run_to(-13, -10)
  pilot.watch = nil
  near(hero:position().y, 3, 0.01)
end)

case("crosses the rope bridge, which gives under the feet", function()
  local plank = game.bridge.planks[5]
  local at_rest = plank:position()
  pilot:run_to(at_rest.x, -10)
  pilot:hold(1)
  assert(pilot:ground():def().type == "dynamic")
  assert(plank:position().y < at_rest.y - 0.04)
  pilot:run_to(-1, -10)
  near(hero:position().y, 3, 0.01)
end)

case("bows once on the disc, with a clip that is loaded for it", function()
  local loads, lowest, upright = 0, math.huge, height_of(hero, "head")
  assert(not table.concat(hero.instance.player:clips()):find "bow")
  function pilot.watch()
    for _, landing in ipairs(world:landings()) do loads = loads + (landing.error and 100 or 1) end
    lowest = math.min(lowest, height_of(hero, "head"))
  end
  pilot:run_to(0, -11.5)
  pilot:hold(3)
  pilot.watch = nil
  equal(loads, 1)
  assert(lowest < upright - 0.2)
  equal(game.shrine.bow:state(), "over")
  near(height_of(hero, "head"), upright, 0.08)
end)

case("rides the moving platform, standing still", function()
  local ferry = game.ferry.body
  pilot:run_to(2.5, -10)
  pilot:await(10, function() return ferry:position().x < 4.3 and ferry:linear_velocity().x < 0 end)
  pilot:run_to(4.3, -10)
  pilot:await(8, function() return ferry:position().x > 7 end)
  assert(pilot:ground() == ferry and hero.machine:state() == "idle" and hero.mover:velocity().x > 1)
  pilot:await(8, function() return ferry:position().x > 9.7 end)
  pilot:run_to(13, -10)
  near(hero:position().y, 3, 0.01)
end)

case("goes down the ramp", function()
  function pilot.watch() assert(pilot:ground()) end
  pilot:run_to(13, -4)
  near(hero:position().y, 1.5, 0.1)
  assert(hero.mover:ground().normal.z > 0.3)
  pilot:run_to(13, 1)
  pilot.watch = nil
  near(hero:position().y, 0, 0.01)
end)

case("the guard sees the hero in his cone, but not behind him or behind a wall", function()
  function pilot.watch() equal(guard.stare, 0) end
  pilot:run_to(11, -1)
  pilot:run_to(9, -2.5)
  pilot:hold(1)
  pilot:run_to(11.3, -1.5)
  pilot:run_to(12.8, 1.5)
  pilot.watch = nil
  pilot:run_to(12.4, 3.8)
  pilot:run_to(10.9, 3.5)
  pilot:await(11, function() return guard.stare == 0 and math.abs(guard.person.mover:heading() - 0.43) < 0.05 end)
  assert(not words_on_screen():find "I see you")
  pilot:run_to(8.3, 4)
  pilot:await(6, function() return guard.stare > 0 end)
  assert(words_on_screen():find "I see you")
end)

case("and throws a ball, which makes the hero stagger", function()
  pilot:await(3, function() return hero.condition == "staggering" end)
  pilot:await(2, function() return hero.condition == "fine" end)
end)

local victim = guard.person

case("a ball makes him stagger, and he keeps his feet", function()
  local head = height_of(victim, "head")
  pilot:throw_at(victim:chest(), "light")
  pilot:await(1, function() return victim.condition == "staggering" end)
  assert(victim.instance.ragdoll:is_recovering())
  equal(victim.instance.player:playing(), "stagger")
  function pilot.watch() assert(height_of(victim, "head") > head - 0.4) end
  pilot:await(3, function() return victim.condition == "fine" and not victim.instance.ragdoll end)
  pilot.watch = nil
end)

case("a cannonball knocks him down, and he gets up", function()
  pilot:throw_at(victim:chest(), "heavy")
  pilot:await(1, function() return victim.condition == "down" end)
  pilot:await(2, function() return height_of(victim, "head") < 0.35 end)
  pilot:await(6, function() return victim.condition == "rising" end)
  assert(victim.instance.player:playing():find "^get_up")
  pilot:await(3, function() return victim.condition == "fine" end)
  assert(height_of(victim, "head") > 1.45 and victim:position().y < -0.7)
end)

case("he wades out of the lagoon, back to his post", function()
  pilot:run_to(5.5, 9)
  pilot:await(20, function() return (victim:position() - { 8.8, 0, -1 }):length() < 0.4 end)
end)

case("a key rewinds to the very state, and the same play then has the same end", function()
  local function way() return game.crowd[#game.crowd].person:position() - hero:position() end
  pilot:await(15, function() return way():length() < 3 end, function() return { move = way():normalized() } end)
  local hashes, before_the_blow = {}, world:tick_count() + 12
  function pilot.watch() hashes[world:tick_count()] = world:state_hash() end
  local function play_to(tick)
    while world:tick_count() < tick do
      pilot:frame(keys({}, { g = world:tick_count() == before_the_blow }))
    end
  end
  local function count_down()
    local count = 0
    for _, person in ipairs(game.people) do count = count + (person.condition == "down" and 1 or 0) end
    return count
  end
  local last = before_the_blow + 60
  play_to(last)
  assert(count_down() > 0)

  function pilot.watch() equal(world:state_hash(), hashes[world:tick_count()]) end
  pilot:hold(34 / 60, keys { r = true })
  near(world:tick_count(), last - 68, 2)
  assert(count_down() == 0 and words_on_screen():find "Rewinding")
  play_to(last)
  pilot.watch = nil
end)

case("the hero shoulders through the crowd, and through nobody in it", function()
  local nearest = math.huge
  function pilot.watch()
    for _, walker in ipairs(game.crowd) do
      if walker.person.condition == "fine" then
        nearest = math.min(nearest, (walker.person:position() - hero:position()):length())
      end
    end
  end
  for _, corner in ipairs { { 3.5, 1 }, { 0, -2.8 }, { -3.8, 1 }, { 0, 4.8 }, { 0, 9 } } do
    pilot:run_to(table.unpack(corner))
  end
  near(nearest, 0.6, 0.05)
end)
