-- The words on the screen.
local colors, controls = require "colors", require "controls"

local hud = { shows_help = true, shows_outlines = false }

function hud.notice(text) return { title = text, texts = { { text = text, anchor = { 0.5, 0.5 } } } } end

function hud.draw(game, frame, input)
  if input.pressed.h then hud.shows_help = not hud.shows_help end
  if input.pressed.o then hud.shows_outlines = not hud.shows_outlines end
  frame.title, frame.outlines = "Sinew demo", hud.shows_outlines and "moving" or "none"

  local function say(text) table.insert(frame.texts, text) end
  if game.is_rewinding then say { text = ("<<  Rewinding   %.1f s"):format(game:time()), anchor = { 0.5, 0.05 } } end
  if not hud.shows_help then return end

  say { text = controls.help, anchor = { 0, 1 }, color = colors.gold }
  for _, sign in ipairs(game.scenery.signs) do
    if (sign.position - game.hero.person:chest()):length() < 6 then say(sign) end
  end
end

return hud
