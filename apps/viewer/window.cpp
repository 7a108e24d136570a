#include "viewer/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace sinew {
namespace {

[[noreturn]] void fail_to_open() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = fmt::format("cannot open a window with OpenGL 3.3: {}. --screenshot FILE.png needs none",
                                          cause != nullptr ? cause : "GLFW gave no reason");
  glfwTerminate();
  throw std::runtime_error(message);
}

Window& owner_of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

static_assert(static_cast<int>(Key::z) == GLFW_KEY_Z && static_cast<int>(Key::end) == GLFW_KEY_END &&
              static_cast<int>(Key::right_alt) == GLFW_KEY_RIGHT_ALT && middle_button == GLFW_MOUSE_BUTTON_MIDDLE);

}  // namespace

bool Window::is_possible() {
  const bool possible = glfwInit() == GLFW_TRUE;
  glfwTerminate();
  return possible;
}

Window::Window(const std::string& title, PixelSize size) : title_(title) {
  if (glfwInit() != GLFW_TRUE) fail_to_open();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  window_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
  if (window_ == nullptr) fail_to_open();
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);

  double right = 0, down = 0;
  glfwGetCursorPos(window_, &right, &down);
  on_cursor(right, down);
  listen();
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (key != GLFW_KEY_UNKNOWN) owner_of(window).on_key(static_cast<Key>(key), action);
  });
  glfwSetCharCallback(
      window_, [](GLFWwindow* window, unsigned code) { owner_of(window).input_.text += static_cast<char32_t>(code); });
  glfwSetMouseButtonCallback(
      window_, [](GLFWwindow* window, int button, int action, int) { owner_of(window).on_button(button, action); });
  glfwSetCursorPosCallback(
      window_, [](GLFWwindow* window, double right, double down) { owner_of(window).on_cursor(right, down); });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
    owner_of(window).input_.wheel += static_cast<float>(notches);
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    std::vector<std::filesystem::path>& dropped = owner_of(window).input_.dropped;
    dropped.insert(dropped.end(), paths, paths + count);
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { owner_of(window).input_.wants_to_close = true; });
}

Window::~Window() { glfwTerminate(); }

PixelSize Window::size() const {
  PixelSize size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return {std::max(size.width, 1), std::max(size.height, 1)};  // A minimised window has none.
}

float Window::text_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale >= 1.2F ? std::min(scale, 4.F) : 1;
}

Key Window::as_typed(Key key) {
  const char* name = glfwGetKeyName(static_cast<int>(key), 0);
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? static_cast<Key>(name[0] - 'a' + 'A') : key;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

std::vector<Input> Window::poll() {
  glfwPollEvents();
  const double now = glfwGetTime();
  if (polled_at_ >= 0) input_.seconds = static_cast<float>(now - polled_at_);
  polled_at_ = now;
  cut_input();
  return std::exchange(inputs_, {});
}

void Window::swap_buffers() { glfwSwapBuffers(window_); }

void Window::cut_input() {
  inputs_.push_back(std::exchange(input_, {.held = input_.held, .cursor = input_.cursor, .buttons = input_.buttons}));
}

void Window::on_key(Key key, int action) {
  if (action == GLFW_REPEAT) return;
  if (!input_.text.empty()) cut_input();
  std::erase(input_.held, key);
  if (action == GLFW_PRESS) {
    input_.keys.push_back(key);
    input_.held.push_back(key);
    const char* pasted = as_typed(key) == Key::v && input_.control() ? glfwGetClipboardString(window_) : nullptr;
    if (pasted != nullptr) input_.clipboard = pasted;
  }
  cut_input();
}

void Window::on_button(int button, int action) {
  if (button > middle_button) return;
  cut_input();
  input_.buttons[button] = action == GLFW_PRESS;
  cut_input();
}

void Window::on_cursor(double right, double down) {
  int height_in_points = 0;
  glfwGetWindowSize(window_, nullptr, &height_in_points);
  const auto height = static_cast<float>(size().height);
  const Vec2 position =
      Vec2{static_cast<float>(right), static_cast<float>(down)} * (height / std::max(height_in_points, 1));
  const Vec2 drag = (position - std::exchange(input_.cursor, position)) / height;
  if (input_.buttons[left_button]) {
    (input_.shift() ? input_.pan : input_.turn) += drag;
  } else if (input_.buttons[right_button] || input_.buttons[middle_button]) {
    input_.pan += drag;
  }
}

}  // namespace sinew
