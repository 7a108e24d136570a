#include "viewer/view.hpp"

#include <fmt/core.h>

#include "viewer/model.hpp"
#include "viewer/model_viewer.hpp"
#include "viewer/screenshot.hpp"

namespace sinew {
namespace {

void show_in_window(ModelViewer& viewer, PixelSize size) {
  Window window(viewer.title(), size);
  Renderer renderer;
  fmt::print("{}\nLeft and Right change clip, Space pauses, R restarts, F frames the model, Esc quits.\n", mouse_help);
  while (window.is_open()) {
    const Input input = window.poll();
    viewer.update(input, window.size());
    if (!input.keys.empty()) window.set_title(viewer.title());
    renderer.draw(viewer.shot()).copy_to_window();
    window.swap_buffers();
  }
}

}  // namespace

void view(const ViewOptions& options) {
  ThreadPool pool;
  ImportDef import = options.import;
  import.jobs = &pool;
  ModelViewer viewer(open_model(options.model, options.animation_files, import, options.fit), options.clip,
                     options.time, options.size);
  if (options.screenshot) {
    take_screenshot(viewer.shot(), *options.screenshot);
  } else {
    show_in_window(viewer, options.size);
  }
}

}  // namespace sinew
