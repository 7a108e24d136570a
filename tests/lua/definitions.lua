-- Reads the definitions file that is shipped, as an editor would.
local file <close> = assert(io.open "docs/sinew.d.lua")
local api = { text = file:read "a", classes = {}, choices = {}, functions = {} }

local class
local parameters = {}
for line in api.text:gmatch "[^\n]+" do
  local tag, name, optional, rest = line:match "^%-%-%-@(%a+) ([^ ?:]+)(%??):? ?(%S*)"
  local owner, separator, called = line:match "^function (%w+)([.:])([%w_]+)"
  if tag == "class" then
    class = { base = rest ~= "" and rest or nil }
    api.classes[name] = class
  elseif tag == "field" then
    class[#class + 1] = { name = name, type = rest }
  elseif tag == "alias" then
    api.choices[name] = rest
  elseif tag == "param" then
    parameters[#parameters + 1] = { name = name, type = rest, is_optional = optional == "?" }
  elseif owner then
    parameters.name, parameters.label = called, owner .. separator .. called
    parameters.owner = separator == ":" and "sinew." .. owner or nil
    api.functions[#api.functions + 1], parameters = parameters, {}
  end
end
return api
