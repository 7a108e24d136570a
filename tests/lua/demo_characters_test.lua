-- The demo, with characters of the corpus in place of the mannequin.
local sinew, check, Pilot = require "sinew", require "check", require "pilot"
local case, equal, near = check.case, check.equal, check.near

-- The least speed of a joint over a second of going, as a share of the character's.
local function least_slide(pilot, joint, controls)
  local node, least = pilot.hero.instance:find_node(joint), math.huge
  pilot:hold(0.7, controls)
  for _ = 1, 60 do
    local before = node:world_transform().translation
    pilot:frame(controls)
    least = math.min(least, (node:world_transform().translation - before):length() * 60)
  end
  return least / pilot.hero.mover:velocity():length()
end

local function assert_feet_are_planted(pilot, foot)
  assert(least_slide(pilot, foot, { move = sinew.vec3(1, 0, 0), walk = true }) < 0.12)
  assert(least_slide(pilot, foot, { move = sinew.vec3(-1, 0, 0) }) < 0.2)
end

local function assert_falls_and_gets_up(pilot)
  local hero = pilot.hero
  local function top() return hero.instance:bounds().upper.y end
  pilot:hold(0.5)
  local standing = top()
  hero:strike(hero:chest(), sinew.vec3(80, 0, 0), true)
  pilot:await(8, function() return hero.condition == "rising" end)
  assert(top() < standing - 0.2)
  pilot:await(4, function() return not hero.instance.ragdoll end)
  pilot:hold(0.5)
  near(top(), standing, 0.15)
end

case("the mannequin's stride is measured as it was made", function()
  local pilot = Pilot.new { crowd = 0 }
  local samples = pilot.game.character.graph.states[2].samples
  near(samples[1].position / samples[1].speed, 1.4, 0.03)
  near(samples[2].position / samples[2].speed, 3.6, 0.08)
  assert_feet_are_planted(pilot, "left_toes")
end)

local corpus = (os.getenv "SINEW_SHARED" or "../shared") .. "/corpus/characters/"
if not io.open(corpus .. "Fox.glb") then return print("skipped: there is no " .. corpus) end

case("a humanoid with no clips borrows them all", function()
  local pilot = Pilot.new { crowd = 0, model = corpus .. "human-female.glb" }
  assert_feet_are_planted(pilot, "ball_l")
  assert_falls_and_gets_up(pilot)
end)

case("one character takes the clips of another, by name and by role", function()
  local options = { crowd = 0, model = corpus .. "Mage.glb", anim = { corpus .. "Knight.glb" }, clip = "Walking_B" }
  local pilot = Pilot.new(options)
  local clips = pilot.game.character.clips
  equal(table.concat({ clips.idle, clips.walk, clips.run, clips.jump }, " "), "Idle Walking_B Running_A jump")
  assert_falls_and_gets_up(pilot)
end)

case("an animal in other units does without what it cannot borrow", function()
  local pilot = Pilot.new { crowd = 0, model = corpus .. "Fox.glb" }
  equal(pilot.game.character.clips.jump, nil)
  local box = pilot.hero.instance:bounds()
  near(box.lower.y, 0, 0.05)
  assert(box.upper.y > 1 and box.upper.z - box.lower.z < 2.6)
  assert_falls_and_gets_up(pilot)
end)

case("a model with unnamed joints walks with its lone clip", function()
  equal(Pilot.new { crowd = 0, model = corpus .. "CesiumMan.glb" }.game.character.clips.walk, "clip_0")
end)

case("a clip that travels is played on the spot", function()
  local pilot = Pilot.new { crowd = 0, model = corpus .. "human-addon-animations.glb", clip = "Crawl RM" }
  function pilot.watch()
    local offset = pilot.hero.instance:find_node "pelvis":world_transform().translation - pilot.hero:position()
    near(offset.x, 0, 0.5)
  end
  pilot:hold(3, { move = sinew.vec3(1, 0, 0), walk = true })
  near(pilot.hero.mover:velocity(), { 1.5, 0, 0 }, 0.01)
end)
