#include "screen/script_input.hpp"

#include <fmt/core.h>

namespace sinew {
namespace {

/// Empty for a key that has none.
std::string key_name(Key key) {
  constexpr const char* from_escape[] = {"escape", "enter", "tab", "backspace", "insert",    "delete", "right",
                                         "left",   "down",  "up",  "page_up",   "page_down", "home",   "end"};
  constexpr const char* modifiers[] = {"shift", "control", "alt", "super"};
  constexpr int f1 = 290;
  const auto code = static_cast<int>(key);
  if (key == Key::space) return "space";
  if (key == Key::keypad_enter) return "enter";
  if (key >= Key::a && key <= Key::z) return {static_cast<char>(code - 'A' + 'a')};
  if (code < 128) return {static_cast<char>(code)};
  if (key >= Key::escape && key <= Key::end) return from_escape[code - static_cast<int>(Key::escape)];
  if (code >= f1 && code < f1 + 12) return fmt::format("f{}", code - f1 + 1);
  if (key >= Key::left_shift && key <= Key::right_alt) return modifiers[(code - static_cast<int>(Key::left_shift)) % 4];
  return "";
}

void add_key_names(std::vector<std::string>& names, const std::vector<Key>& keys) {
  for (const Key key : keys) {
    if (std::string name = key_name(key); !name.empty()) names.push_back(std::move(name));
  }
}

}  // namespace

LuaInput to_script_input(std::span<const Input> inputs, PixelSize size, const LuaInput& previous) {
  constexpr const char* buttons[] = {"mouse_left", "mouse_right", "mouse_middle"};
  LuaInput sum{.seconds = 0, .has_window = true, .held = previous.held};
  for (const Input& input : inputs) {
    const std::vector<std::string> before = std::exchange(sum.held, {});
    add_key_names(sum.held, input.held);
    add_key_names(sum.pressed, input.keys);
    for (const MouseButton button : {left_button, right_button, middle_button}) {
      if (!input.buttons[button]) continue;
      sum.held.emplace_back(buttons[button]);
      if (std::count(before.begin(), before.end(), buttons[button]) == 0) sum.pressed.emplace_back(buttons[button]);
    }
    sum.seconds += input.seconds;
    sum.cursor = {input.cursor.x / size.width, input.cursor.y / size.height};
    sum.drag += input.turn + input.pan;
    sum.wheel += input.wheel;
    sum.wants_to_close |= input.wants_to_close;
  }
  return sum;
}

}  // namespace sinew
