-- What the Lua tests share. They run in the project's root.
local sinew = require "sinew"
local check = { tick = 1 / 60, model = "assets/mannequin.glb", clips = "assets/mannequin.ani.glb" }

function check.equal(found, wanted)
  if found ~= wanted then error(("expected %s, got %s"):format(wanted, found), 2) end
end

-- For two numbers, or a vector and a table of three.
function check.near(found, wanted, tolerance)
  local gap = type(found) == "number" and math.abs(found - wanted) or (found - wanted):length()
  if gap > (tolerance or 1e-5) or gap ~= gap then error(("%s is off by %g"):format(found, gap), 2) end
end

-- The action must raise an error that has the words, and begins with the line on which the action begins.
function check.fails(words, action)
  local succeeded, message = pcall(action)
  if succeeded then error("it did not fail", 2) end
  local source = debug.getinfo(action, "S")
  local place = ("%s:%d: "):format(source.short_src, source.linedefined)
  if message:sub(1, #place) ~= place or not message:find(words, 1, true) then error("wrong error: " .. message, 2) end
end

-- A world, and its floor at y = 0.
function check.world(def)
  local world = sinew.world(def)
  return world, world:create_body({ type = "static" }, { shape = sinew.plane() })
end

function check.ball(world, position, def)
  def = def or {}
  def.position = position
  return world:create_body(def, { shape = sinew.sphere(0.5) })
end

function check.hero(world, root)
  local hero = world:create_instance { prefab = check.model, root = root }
  hero.player:load(check.clips)
  return hero
end

function check.place_of(instance, name) return instance:find_node(name):world_transform().translation end

function check.run(world, ticks, after_each)
  for _ = 1, ticks do
    world:step(check.tick)
    if after_each then after_each() end
  end
end

function check.case(name, body)
  print(name)
  body()
end

return check
