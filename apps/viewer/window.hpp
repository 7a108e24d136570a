#pragma once

#include <string>
#include <vector>

#include "sinew/math/vector.hpp"
#include "viewer/picture.hpp"

struct GLFWwindow;

namespace sinew {

inline constexpr const char* mouse_help = "Drag to turn, drag with the right button to pan, scroll to zoom.";

enum class Key { space, left, right, f, r };

/// What the user did since the last frame. Drags are in heights of the window, rightwards and downwards.
struct Input {
  float seconds = 0;
  Vec2 turn;        ///< Dragged with the left button.
  Vec2 pan;         ///< Dragged with another button, or with Shift.
  float wheel = 0;  ///< Notches away from the user.
  std::vector<Key> keys;
};

/// A window with an OpenGL 3.3 context, current on this thread. One at a time.
class Window {
 public:
  /// Whether there is a display to open one on.
  static bool is_possible();

  Window(const std::string& title, PixelSize size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Until the user closes it, or presses Escape or Q.
  bool is_open() const;
  PixelSize size() const;
  void set_title(const std::string& title);

  Input poll();
  void swap_buffers();

 private:
  void on_key(int key, int action);
  void on_cursor(Vec2 position);

  GLFWwindow* window_ = nullptr;
  Input input_;
  Vec2 cursor_;
  double polled_at_ = -1;
};

}  // namespace sinew
