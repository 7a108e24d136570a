-- Chooses a character's clips. It stands, walks and runs with its own, found by their names. All that it lacks is
-- retargeted from the mannequin, which works for any humanoid.
local wardrobe = {}

local words = { idle = { "idle", "survey", "stand" }, walk = { "walk" }, run = { "run", "jog", "sprint" } }

-- The shortest name that has the word: "Idle" before "Jump_Idle".
local function find(clips, word)
  local best
  for _, clip in ipairs(clips) do
    if clip.name:lower():find(word, 1, true) and not (best and #best.name <= #clip.name) then best = clip end
  end
  return best
end

local function list_clips(world, files, must_have_some)
  local clips = {}
  for _, file in ipairs(files) do
    local names = world:create_instance { prefab = file }.player:clips()
    if must_have_some and #names == 0 then error(file .. ": the file has no clips", 0) end
    for _, name in ipairs(names) do table.insert(clips, { file = file, name = name }) end
  end
  return clips
end

local function named(clips, name)
  for _, clip in ipairs(clips) do
    if clip.name == name then return clip end
  end
end

-- Gives a table of clips' names by role, and the loads that `wardrobe.dress` needs.
function wardrobe.choose(world, model, options)
  local roles, loads = {}, {}
  local probe = world:create_instance { prefab = model }
  local own = list_clips(world, #options.anim > 0 and options.anim or { model }, #options.anim > 0)

  local stock = options.assets .. "mannequin.ani.glb"
  local is_humanoid = pcall(probe.player.load, probe.player, stock, { retarget = true })
  if is_humanoid then
    loads[1] = { file = stock }
    for _, name in ipairs(probe.player:clips()) do roles[name] = name end
  elseif #own == 0 then
    error(model .. ": the file has no clips, and is no humanoid to lend any to. Give some with --anim FILE.", 0)
  end

  local chosen = {}
  for role, candidates in pairs(words) do
    for _, word in ipairs(candidates) do chosen[role] = chosen[role] or find(own, word) end
  end
  if options.clip then
    chosen.walk = named(#own > 0 and own or list_clips(world, { stock }), options.clip)
    if not chosen.walk then error(("--clip: there is no clip named %q"):format(options.clip), 0) end
  elseif not chosen.walk and (not is_humanoid or #own == 1 and not next(chosen)) then
    chosen.walk = chosen.run or own[1]
  end

  for _, role in ipairs { "idle", "walk", "run" } do
    if chosen[role] then
      roles[role] = chosen[role].name
      table.insert(loads, { file = chosen[role].file, names = { chosen[role].name } })
    end
  end
  return roles, loads
end

function wardrobe.dress(instance, loads)
  for place, load in ipairs(loads) do
    instance.player:load(load.file, { names = load.names, retarget = true, keep = place > 1 })
  end
end

return wardrobe
