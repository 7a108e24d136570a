#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <climits>

#include "demo/parade.hpp"
#include "demo/stage_report.hpp"
#include "sinew/core/vector_target.hpp"
#include "viewer/model.hpp"
#include "viewer/picture_options.hpp"
#include "viewer/screenshot.hpp"
#include "viewer/window.hpp"

namespace sinew {
namespace {

constexpr float frame_length = 1.F / 60;
constexpr int shadow_resolution = 4096;

struct Options {
  std::optional<std::filesystem::path> model;
  std::vector<std::filesystem::path> animation_files;
  std::optional<std::string> clip;
  std::optional<std::filesystem::path> screenshot;
  std::optional<int> frames;
  int threads = 0;
  PixelSize size;
};

std::shared_ptr<const Prefab> open_walker(const Options& options, JobSystem& jobs) {
  if (options.model) return open_model(*options.model, options.animation_files, {.jobs = &jobs});
  const std::filesystem::path assets = SINEW_ASSETS_DIR;
  const std::vector own_clips{assets / "mannequin.ani.glb"};
  return open_model(assets / "mannequin.glb", options.animation_files.empty() ? own_clips : options.animation_files,
                    {.jobs = &jobs});
}

void run_in_window(Parade& parade, PixelSize size, int frames, StageReport& report) {
  Window window("Sinew demo", size);
  Renderer renderer(shadow_resolution);
  fmt::print("{}\nSpace pauses, F resets the camera, Esc quits.\n", mouse_help);

  OrbitCamera camera = Parade::default_camera();
  bool paused = false;
  for (int frame = 0; frame < frames; ++frame) {
    const std::vector<Input> inputs = window.poll();
    for (const Input& input : inputs) {
      if (input.asks_to_quit()) return;
      camera.steer(input);
      if (input.was_pressed(Key::space)) paused = !paused;
      if (input.was_pressed(Key::f)) camera = Parade::default_camera();
    }
    if (!paused) {
      const int ticks = parade.step(inputs.back().seconds);
      report.add(parade.scene().last_step_times(), ticks);
    }
    renderer.draw(parade.shot(camera, window.size())).copy_to_window();
    window.swap_buffers();
  }
}

void run_unseen(Parade& parade, int frames, StageReport& report) {
  for (int frame = 0; frame < frames; ++frame) {
    const int ticks = parade.step(frame_length);
    report.add(parade.scene().last_step_times(), ticks);
  }
}

void run(const Options& options) {
  ThreadPool pool(options.threads);
  const std::shared_ptr<const Prefab> model = open_walker(options, pool);
  const Gait gait = measure_gait(model, options.clip);
  Parade parade(model, gait, &pool);
  const int crates = parade.scene().world().counts().bodies - Parade::walker_count - 1;
  fmt::print("{} of {} playing \"{}\" at {:.2f} m/s, and {} crates\n", Parade::walker_count, model->name,
             model->clips[gait.clip]->name(), gait.speed, crates);
  fmt::print("vector target: {}, threads: {}\n", vector_target(), pool.thread_count());

  StageReport report;

  const bool in_window = !options.screenshot && Window::is_possible();
  if (in_window) {
    run_in_window(parade, options.size, options.frames.value_or(INT_MAX), report);
  } else {
    run_unseen(parade, options.frames.value_or(static_cast<int>(parade.best_moment() / frame_length)), report);
  }
  fmt::print("{}crates fallen: {}\nstate hash: {:016x}\n", report.text(), parade.fallen_crates(),
             parade.scene().state_hash());
  if (in_window) return;

  const std::filesystem::path path = options.screenshot.value_or("sinew-demo.png");
  take_screenshot(parade.shot(Parade::default_camera(), options.size), path, shadow_resolution);
  fmt::print("{}\n", std::filesystem::absolute(path).string());
}

void describe(CLI::App& app, Options& options) {
  app.add_option("--model", options.model, "The character, in place of the mannequin")->type_name("FILE");
  app.add_option("--anim", options.animation_files, "Clips for it, in place of its own")->type_name("FILE");
  app.add_option("--clip", options.clip, "The clip to play; by default the first walk")->type_name("NAME");
  add_picture_options(app, options.screenshot, options.size);
  app.add_option("--frames", options.frames, "Stop after this many frames")->check(CLI::Range(0, INT_MAX));
  app.add_option("--threads", options.threads, "By default, one for each processor")->check(CLI::Range(1, 64));
}

}  // namespace
}  // namespace sinew

int main(int argc, char** argv) try {
  sinew::Options options;
  CLI::App app("A crowd walks through stacks of crates. With no display, it writes sinew-demo.png.", "sinew-demo");
  sinew::describe(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  sinew::run(options);
  return 0;
} catch (const std::exception& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
