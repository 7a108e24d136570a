-- Calls every function in the definitions with wrong, stale and extreme arguments. Usage: [SEED [ROUNDS]]
local sinew, check, api, make_zoo = require "sinew", require "check", require "definitions", require "zoo"
local seed, rounds = tonumber(arg[1] or 1), tonumber(arg[2] or 40)
math.randomseed(seed)
print("seed " .. seed)

local function pick(list) return list[math.random(#list)] end

local zoo, stranger, stale, closed = make_zoo(), make_zoo(), make_zoo(), make_zoo()
for _, class in ipairs { "Instance", "Body", "Particle", "Node" } do stale["sinew." .. class]:destroy() end
closed["sinew.World"]:close()

local classes = {}
for class in pairs(zoo) do classes[#classes + 1] = class end
table.sort(classes)

local function can_go_stale(class) return class ~= "sinew.Tags" and zoo[class] and zoo[class].exists end
local function is_in_world(class) return can_go_stale(class) or class == "sinew.World" or class == "sinew.OneOff" end
local function renew_zoo()
  zoo["sinew.World"]:close()
  zoo = make_zoo()
end
local function zoo_is_whole()
  for _, class in ipairs(classes) do
    if can_go_stale(class) and not zoo[class]:exists() then return false end
  end
  return true
end

local loop = {}
loop[1], loop.position, loop.kind = loop, loop, loop
local junk = {
  true, 0, -1.5, 0 / 0, "", "\0\255", ("x"):rep(300), {}, loop, { [{}] = 1 }, { 1, 2, 3, 4, 5 }, { [1 << 62] = 1 },
  { [math.mininteger] = 1 }, print, io.stdout, coroutine.create(print),
}
local tame = { 0, 0.1, 0.5, 1, 1, 2 }
local wild = { -1, 1e-45, 1e-20, 1e6, -1e9, 3e38, -3e38, 1e300, math.huge, -math.huge }
local words = {
  "", "walk", "run", "hips", "head", "left_upper_arm", "left_lower_arm", "left_hand", "speed", "move", "animation",
  check.model, check.clips, "examples/press.anim", "examples/mannequin.states.json", "README.md", "assets",
  "\255.glb", ("long/"):rep(2000), ".",
}
local plain = {
  boolean = function() return math.random(2) == 1 end,
  number = function() return pick(math.random(6) == 1 and wild or tame) end,
  integer = function() return pick { 0, 1, 1, 2, 3, 16, -1, 1000, (1 << 31) - 1, -(1 << 31), math.maxinteger } end,
  string = function() return pick(words) end,
  ["function"] = function() return pick { function() collectgarbage() end, function() error(loop) end } end,
  ["table<string,number>"] = function() return { [pick(words)] = pick(tame) } end,
}

-- A value of the type; with `noise`, any part of it may be replaced by something else.
local function value_of(spelling, noise)
  if noise and math.random() < noise then
    return math.random(2) == 1 and pick(junk) or pick { zoo, stranger, stale, closed }[pick(classes)]
  end
  if plain[spelling] then return plain[spelling]() end
  local element = spelling:match "^%((.*)%)%[%]$" or spelling:match "^([^|]*)%[%]$"
  if element then
    local list = {}
    for place = 1, math.random(0, 4) do list[place] = value_of(element, noise) end
    return list
  end
  if spelling == "sinew.Vec3|number[]" or spelling == "sinew.Quat|number[]" then
    return { plain.number(), pick(tame), plain.number(), spelling:find "Quat" and pick(tame) or nil }
  end
  local options = {}
  for option in (api.choices[spelling] or spelling):gmatch "[^|]+" do options[#options + 1] = option end
  if #options > 1 then return value_of(pick(options)) end
  if zoo[spelling] or spelling:find '^"' then return zoo[spelling] or spelling:sub(2, -2) end
  local fields, record = assert(api.classes[spelling], spelling), {}
  for _ = 1, math.random(math.min(#fields, 1), math.min(#fields, 5)) do
    local field = pick(fields)
    record[field.name] = value_of(field.type, noise)
  end
  return record
end

local function arguments_for(entry, noise)
  local arguments = {}
  for place, parameter in ipairs(entry) do
    if not parameter.is_optional or math.random(3) > 1 then arguments[place] = value_of(parameter.type, noise) end
  end
  return arguments
end

-- Returns the error, if there is one. It must have this file's line, and have changed nothing.
local function try(entry, self, arguments)
  local world = zoo["sinew.World"]
  local before = world:state_hash()
  local succeeded, message = pcall(function()
    if not entry.owner then return sinew[entry.name](table.unpack(arguments, 1, #entry + 1)) end
    return zoo[entry.owner][entry.name](self, table.unpack(arguments, 1, #entry + 1))
  end)
  if succeeded or message == loop then return nil end
  assert(message:find("arguments_test%.lua:%d+: " .. entry.label .. ": %S"), entry.label .. " raised " .. message)
  assert(world:state_hash() == before, "the world was changed by " .. message)
  return message
end

local function must_fail(entry, self, arguments, cause)
  local message = try(entry, self, arguments)
  assert(message and message:find(cause), ("%s: wanted '%s', got %s"):format(entry.label, cause, message))
end

local function try_wrong_objects(entry)
  local class = entry.owner
  for _, other in ipairs(classes) do
    local fits = other == class or api.classes[other].base == class or api.classes[class].base == other
    if not fits then must_fail(entry, zoo[other], {}, "self: ") end
  end
  for _, value in ipairs(junk) do must_fail(entry, value, {}, "self: ") end
  if entry.name == "exists" then
    assert(not stale[class]:exists() and not closed[class]:exists())
  elseif entry.name ~= "close" then
    if can_go_stale(class) then must_fail(entry, stale[class], arguments_for(entry), "no longer exists") end
    if is_in_world(class) then must_fail(entry, closed[class], arguments_for(entry), "has been closed") end
  end
end

local function try_wrong_arguments(entry)
  for place = 1, #entry + 1 do
    local arguments = arguments_for(entry)
    arguments[place] = pick { io.stdout, coroutine.create(print), 0 / 0 }
    must_fail(entry, zoo[entry.owner], arguments, "")
    local class = entry[place] and entry[place].type
    for _, source in ipairs(can_go_stale(class) and { stranger, stale, closed } or {}) do
      arguments[place] = source[class]
      must_fail(entry, zoo[entry.owner], arguments, "of another world")
    end
  end
end

local function try_operators_and_properties(class)
  for _, source in ipairs { zoo, stale, closed } do
    for _, field in ipairs(api.classes[class]) do pcall(function() return source[class][field.name] end) end
  end
  for _, name in ipairs { "__index", "__add", "__sub", "__mul", "__div", "__unm", "__tostring", "__gc", "__close" } do
    local metamethod = debug.getmetatable(zoo[class])[name]
    for _, value in ipairs(metamethod and junk or {}) do
      pcall(metamethod, value, pick(junk))
      if name ~= "__gc" and name ~= "__close" then pcall(metamethod, zoo[class], value) end
    end
  end
end

local calls, accepted = 0, 0
for _, class in ipairs(classes) do try_operators_and_properties(class) end
for number, entry in ipairs(api.functions) do
  if entry.owner then try_wrong_objects(entry) end
  try_wrong_arguments(entry)
  for round = 1, entry.name == "close" and 0 or #entry == 0 and 1 or rounds do
    local refusal = try(entry, zoo[entry.owner], arguments_for(entry, round % 2 == 0 and 0.15 or nil))
    calls, accepted = calls + 1, accepted + (refusal and 0 or 1)
    if not refusal and entry.owner then
      local stepped, message = pcall(check.run, zoo["sinew.World"], 1)
      assert(stepped or message == loop, message)
    end
  end
  if number % 8 == 0 or not zoo_is_whole() then renew_zoo() end
end
print(("%d functions; %d of %d random calls were accepted"):format(#api.functions, accepted, calls))
assert(accepted > calls / 5, "too few calls got past the checks to try what lies behind them")
