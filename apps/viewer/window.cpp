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

}  // namespace

bool Window::is_possible() {
  const bool possible = glfwInit() == GLFW_TRUE;
  glfwTerminate();
  return possible;
}

Window::Window(const std::string& title, PixelSize size) {
  if (glfwInit() != GLFW_TRUE) fail_to_open();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  window_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
  if (window_ == nullptr) fail_to_open();
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);

  double x = 0, y = 0;
  glfwGetCursorPos(window_, &x, &y);
  cursor_ = {static_cast<float>(x), static_cast<float>(y)};

  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* window, int key, int, int action, int) { owner_of(window).on_key(key, action); });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double right, double down) {
    owner_of(window).on_cursor({static_cast<float>(right), static_cast<float>(down)});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
    owner_of(window).input_.wheel += static_cast<float>(notches);
  });
}

Window::~Window() { glfwTerminate(); }

bool Window::is_open() const { return glfwWindowShouldClose(window_) == GLFW_FALSE; }

PixelSize Window::size() const {
  PixelSize size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return {std::max(size.width, 1), std::max(size.height, 1)};  // A minimised window has none.
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

Input Window::poll() {
  glfwPollEvents();
  const double now = glfwGetTime();
  if (polled_at_ >= 0) input_.seconds = static_cast<float>(now - polled_at_);
  polled_at_ = now;
  return std::exchange(input_, {});
}

void Window::swap_buffers() { glfwSwapBuffers(window_); }

void Window::on_key(int key, int action) {
  if (action != GLFW_PRESS) return;
  if (key == GLFW_KEY_ESCAPE || key == GLFW_KEY_Q) glfwSetWindowShouldClose(window_, GLFW_TRUE);
  constexpr std::pair<int, Key> names[] = {{GLFW_KEY_SPACE, Key::space},
                                           {GLFW_KEY_LEFT, Key::left},
                                           {GLFW_KEY_RIGHT, Key::right},
                                           {GLFW_KEY_F, Key::f},
                                           {GLFW_KEY_R, Key::r}};
  for (const auto& [code, name] : names) {
    if (key == code) input_.keys.push_back(name);
  }
}

void Window::on_cursor(Vec2 position) {
  int height = 0;
  glfwGetWindowSize(window_, nullptr, &height);
  const Vec2 drag = (position - std::exchange(cursor_, position)) / static_cast<float>(std::max(height, 1));

  const auto held = [this](int button) { return glfwGetMouseButton(window_, button) == GLFW_PRESS; };
  const bool shift =
      glfwGetKey(window_, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS || glfwGetKey(window_, GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
  if (held(GLFW_MOUSE_BUTTON_LEFT)) {
    (shift ? input_.pan : input_.turn) += drag;
  } else if (held(GLFW_MOUSE_BUTTON_RIGHT) || held(GLFW_MOUSE_BUTTON_MIDDLE)) {
    input_.pan += drag;
  }
}

}  // namespace sinew
