#include "viewer/headless_context.hpp"

#include <epoxy/egl.h>
#include <fmt/core.h>

#include <stdexcept>
#include <string_view>

namespace sinew {
namespace {

[[noreturn]] void fail(std::string_view cause) {
  throw std::runtime_error(fmt::format(
      "cannot draw without a display: {}. It takes EGL and OpenGL 3.3 (on Debian, libegl-mesa0 and libgl1-mesa-dri)",
      cause));
}

bool starts(EGLDisplay display) { return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr); }

/// Mesa offers the surfaceless platform; other drivers offer their devices.
EGLDisplay open_display() {
  if (!epoxy_has_egl()) fail("libEGL is not installed");
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (starts(display)) return display;
  }
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (eglQueryDevicesEXT(1, &device, &count) && count > 0) {
      EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
      if (starts(display)) return display;
    }
  }
  fail("EGL found no driver");
}

}  // namespace

HeadlessContext::HeadlessContext() : display_(open_display()) {
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display_, wanted, &config, 1, &count) || count == 0) {
    fail("the driver has no desktop OpenGL");
  }

  const EGLint version[] = {
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version);
  if (context_ == EGL_NO_CONTEXT) fail("the driver's OpenGL is too old");
  if (!eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
    eglDestroyContext(display_, context_);
    fail("the driver needs a surface to draw");
  }
}

// The display belongs to the whole process, so it stays open.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace sinew
