#pragma once

#include <string>

#include "viewer/input.hpp"
#include "viewer/picture.hpp"

struct GLFWwindow;

namespace sinew {

inline constexpr const char* mouse_help = "Drag to turn, drag with the right button to pan, scroll to zoom.";

/// A window with an OpenGL 3.3 context, current on this thread. One at a time. It stays open for as long as it lives.
class Window {
 public:
  /// Whether there is a display to open one on.
  static bool is_possible();

  Window(const std::string& title, PixelSize size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  PixelSize size() const;
  /// How much larger than usual text should be on this screen.
  float text_scale() const;
  /// The letter that a key types in the user's layout, or the key itself if it types none of A to Z.
  static Key as_typed(Key key);
  void set_title(const std::string& title);

  /// What happened since the last call, in order. Each press and release has an Input of its own, so that a slow frame
  /// loses no click. There is always a last one, which holds all the time that passed.
  std::vector<Input> poll();
  void swap_buffers();

 private:
  void listen();
  void cut_input();
  void on_key(Key key, int action);
  void on_button(int button, int action);
  void on_cursor(double right, double down);

  GLFWwindow* window_ = nullptr;
  std::string title_;
  std::vector<Input> inputs_;
  Input input_;
  double polled_at_ = -1;
};

}  // namespace sinew
