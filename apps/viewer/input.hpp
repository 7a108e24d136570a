#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "sinew/math/vector.hpp"

namespace sinew {

// clang-format off
/// Keys by their place on a US keyboard, numbered as GLFW does. Input may hold others of GLFW's numbers.
enum class Key {
  space = ' ', comma = ',', period = '.',
  a = 'A', b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  escape = 256, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
  keypad_enter = 335,
  left_shift = 340, left_control, left_alt, left_super, right_shift, right_control, right_alt,
};
// clang-format on

enum MouseButton { left_button, right_button, middle_button };

/// What the user did since the last frame. Drags are in heights of the window, rightwards and downwards.
struct Input {
  float seconds = 0;
  Vec2 turn;                      ///< Dragged with the left button.
  Vec2 pan;                       ///< Dragged with another button, or with Shift.
  float wheel = 0;                ///< Notches away from the user.
  std::vector<Key> keys;          ///< That went down.
  std::vector<Key> held;          ///< That are down now.
  Vec2 cursor{-1, -1};            ///< In pixels from the top left corner.
  std::array<bool, 3> buttons{};  ///< Whether each MouseButton is down now.
  std::u32string text;            ///< Typed.
  std::string clipboard;          ///< Filled when Ctrl+V is pressed.
  std::vector<std::filesystem::path> dropped;
  bool wants_to_close = false;  ///< The window's own button was pressed.

  bool was_pressed(Key key) const { return std::find(keys.begin(), keys.end(), key) != keys.end(); }
  bool is_held(Key key) const { return std::find(held.begin(), held.end(), key) != held.end(); }
  bool shift() const { return is_held(Key::left_shift) || is_held(Key::right_shift); }
  bool control() const { return is_held(Key::left_control) || is_held(Key::right_control); }
  bool asks_to_quit() const { return wants_to_close || was_pressed(Key::escape) || was_pressed(Key::q); }
};

}  // namespace sinew
