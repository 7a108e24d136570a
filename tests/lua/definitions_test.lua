local sinew, check, api = require "sinew", require "check", require "definitions"
local zoo = require "zoo" ()

check.case("the shipped definitions are those of this build", function()
  assert(api.text == sinew.definitions(), "docs/sinew.d.lua is out of date; docs/lua.md says how to write it again")
  assert(load(api.text))
end)

check.case("every type that they name is defined", function()
  for name in api.text:gmatch "sinew%.%u%w*" do assert(api.classes[name] or api.choices[name], name) end
end)

check.case("every function and method that a script can reach is in them, and the reverse", function()
  local listed = {}
  for _, entry in ipairs(api.functions) do
    assert(not listed[entry.label], entry.label .. " is there twice")
    listed[entry.label] = true
    check.equal(type((entry.owner and zoo[entry.owner] or sinew)[entry.name]), "function")
  end
  for name in pairs(sinew) do assert(listed["sinew." .. name], name) end
  for class, object in pairs(zoo) do
    local _, methods = debug.getupvalue(debug.getmetatable(object).__index, 1)
    for name in pairs(type(methods) == "table" and methods or {}) do
      assert(listed[getmetatable(object) .. ":" .. name] or listed["Controller:" .. name], class .. ":" .. name)
    end
  end
end)
