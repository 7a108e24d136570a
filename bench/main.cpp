// The command line of sinew-bench. A subcommand reports bad input by throwing an exception.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "anim/anim_benchmark.hpp"
#include "anim/scaling_benchmark.hpp"
#include "anim/skinning_benchmark.hpp"
#include "characters/character_benchmark.hpp"
#include "library/library_benchmark.hpp"
#include "library/loading_benchmark.hpp"
#include "particles/particle_benchmark.hpp"
#include "physics/busy_benchmark.hpp"
#include "physics/physics_benchmark.hpp"
#include "physics/rollback_benchmark.hpp"
#include "physics/sleep_benchmark.hpp"
#include "sinew/core/vector_target.hpp"
#include "spatial/spatial_benchmark.hpp"
#include "spatial/workload.hpp"

namespace sinew::bench {
namespace {

constexpr int exit_bad_input = 1;
constexpr int exit_bad_usage = 2;
constexpr int max_threads = 256;
constexpr int max_characters = 1'000'000;
constexpr int max_clips = 100'000;
constexpr int max_boxes = 10'000'000;
constexpr int max_particles = 4'000'000;
constexpr int max_frames = 100'000;

void add_threads_option(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Threads to step with")
      ->check(CLI::Range(1, max_threads))
      ->capture_default_str();
}

void add_anim_command(CLI::App& app) {
  const auto options = std::make_shared<AnimOptions>();
  CLI::App* command = app.add_subcommand("anim", "Animate a crowd and print its speed, clip size and error in JSON");
  command->add_option("MODEL", options->model_path, "A glTF file with a skinned mesh and clips")->required();
  command->add_option("--workload", options->workload, "What each character does")
      ->required()
      ->check(CLI::IsMember({"crowd", "blend", "seek", "single"}));
  command->add_option("--engine", options->engine, "The engine to run")
      ->required()
      ->check(CLI::IsMember({"sinew", "ozz"}));
  command->add_option("--characters", options->characters, "The size of the crowd")
      ->check(CLI::Range(1, max_characters))
      ->capture_default_str();
  add_threads_option(*command, options->threads);
  command->callback([options] { fmt::print("{}\n", run_anim_benchmark(*options)); });
}

void add_crowd_scaling_command(CLI::App& app) {
  const auto options = std::make_shared<CrowdScalingOptions>();
  CLI::App* command = app.add_subcommand("crowd-scaling", "Compare a crowd with ten times itself, and on two threads");
  command->add_option("MODEL", options->model_path, "A glTF file with a skinned mesh and clips")->required();
  command->add_option("--characters", options->characters, "The size of the smaller crowd")
      ->check(CLI::Range(1, max_characters / 10))
      ->capture_default_str();
  command->callback([options] { fmt::print("{}\n", run_crowd_scaling_benchmark(*options)); });
}

// For a benchmark that takes nothing but a model.
void add_model_command(CLI::App& app, const char* name, const char* help, std::string (*run)(const std::string&)) {
  const auto path = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand(name, help);
  command->add_option("MODEL", *path, "A glTF file")->required();
  command->callback([path, run] { fmt::print("{}\n", run(*path)); });
}

void add_characters_command(CLI::App& app) {
  const auto options = std::make_shared<CharacterOptions>();
  CLI::App* command = app.add_subcommand("characters", "Time a crowd with powered ragdolls, and its snapshots");
  command->add_option("MODEL", options->model_path, "A skinned model; by default the mannequin");
  command->add_option("--anim", options->clips_path, "A file of clips to play in place of the model's");
  const auto add_count = [command](const char* name, int& count, const char* help, int least, int most) {
    command->add_option(name, count, help)->check(CLI::Range(least, most))->capture_default_str();
  };
  add_count("--characters", options->characters, "The size of the crowd", 1, max_characters);
  add_count("--ragdolls", options->ragdolls, "How many of them are powered ragdolls", 0, max_characters);
  add_count("--frames", options->frames, "Frames to time", 1, max_frames);
  add_threads_option(*command, options->threads);
  command->callback([options] { fmt::print("{}\n", run_character_benchmark(*options)); });
}

void add_library_command(CLI::App& app) {
  const auto options = std::make_shared<LibraryOptions>();
  CLI::App* command = app.add_subcommand("library", "Play clips at random under a budget of a tenth of their size");
  command->add_option("MODEL", options->model_path, "A source with clips, which are copied to make the library")
      ->required();
  command->add_option("--clips", options->clips, "The size of the library")
      ->check(CLI::Range(1, max_clips))
      ->capture_default_str();
  command->add_option("--characters", options->characters, "How many play at once")
      ->check(CLI::Range(1, max_characters))
      ->capture_default_str();
  command->add_option("--frames", options->frames, "Frames to run")
      ->check(CLI::Range(1, max_frames))
      ->capture_default_str();
  command->callback([options] { fmt::print("{}\n", run_library_benchmark(*options)); });
}

void add_particles_command(CLI::App& app) {
  const auto options = std::make_shared<ParticleOptions>();
  CLI::App* command = app.add_subcommand("particles", "Step scenes of particles and print their times");
  command->add_option("--scene", options->scenes, "The scenes to run; by default all")
      ->check(CLI::IsMember(std::vector<std::string>(particle_scene_names.begin(), particle_scene_names.end())));
  command->add_option("--count", options->count, "Particles in each")
      ->check(CLI::Range(4, max_particles))
      ->capture_default_str();
  command->add_option("--frames", options->frames, "Steps to take")
      ->check(CLI::Range(1, max_frames))
      ->capture_default_str();
  add_threads_option(*command, options->threads);
  command->add_flag("--awake", options->keeps_awake, "Let none fall asleep");
  command->callback([options] { run_particle_benchmark(*options); });
}

void add_physics_command(CLI::App& app) {
  const auto options = std::make_shared<PhysicsOptions>();
  CLI::App* command = app.add_subcommand("physics", "Step a rigid-body scene and write its times and states");
  command->add_option("SCENE", options->scene_path, "The scene, in JSON")->required();
  command->add_option("RESULT", options->result_path, "Where to write the result, in JSON")->required();
  command->add_option("--engine", options->engine, "The engine to run")
      ->required()
      ->check(CLI::IsMember({"sinew", "jolt", "bullet"}));
  add_threads_option(*command, options->threads);
  command->callback([options] { run_physics_benchmark(*options); });
}

void add_busy_command(CLI::App& app) {
  const auto options = std::make_shared<BusyOptions>();
  CLI::App* command =
      app.add_subcommand("busy", "Step rigid-body scenes that never settle, in Sinew and Jolt by turns");
  command->add_option("--scene", options->scenes, "The scenes to run; by default all")
      ->check(CLI::IsMember(std::vector<std::string>(busy_scene_names.begin(), busy_scene_names.end())));
  command->add_option("--engine", options->engines, "The engines to run; by default both")
      ->check(CLI::IsMember({"sinew", "jolt"}));
  command->add_option("--scale", options->scale, "Multiplies the number of bodies")->check(CLI::Range(0.01, 100.0));
  command->add_option("--copies", options->copies, "Repeats the scene side by side")->check(CLI::Range(1, 100));
  command->add_option("--frames", options->frames, "Steps to time")
      ->check(CLI::Range(1, max_frames))
      ->capture_default_str();
  add_threads_option(*command, options->threads);
  command->callback([options] { run_busy_benchmark(*options); });
}

void add_rollback_command(CLI::App& app) {
  const auto options = std::make_shared<RollbackOptions>();
  CLI::App* command =
      app.add_subcommand("rollback", "Print what it costs to save, restore and step a rigid-body scene");
  command->add_option("SCENE", options->scene_path, "The scene, in JSON")->required();
  add_threads_option(*command, options->threads);
  command->callback([options] { fmt::print("{}\n", run_rollback_benchmark(*options)); });
}

void add_sleep_command(CLI::App& app) {
  const auto options = std::make_shared<SleepOptions>();
  CLI::App* command = app.add_subcommand("sleep", "Print what a step costs with all bodies awake and all asleep");
  command->add_option("--bodies", options->bodies, "The number of boxes")
      ->check(CLI::Range(1, max_characters))
      ->capture_default_str();
  add_threads_option(*command, options->threads);
  command->callback([options] { fmt::print("{}\n", run_sleep_benchmark(*options)); });
}

void add_spatial_command(CLI::App& app) {
  const auto options = std::make_shared<SpatialOptions>();
  const auto one_of = [](const auto& names) {
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
  };
  CLI::App* command = app.add_subcommand("spatial", "Compare the spatial indexes, on standard scenes or those given");
  command->add_option("--index", options->indexes, "The indexes to run; by default all")->check(one_of(index_names));
  command->add_option("--count", options->counts, "Numbers of boxes")->check(CLI::Range(1, max_boxes));
  command->add_option("--spread", options->spreads, "Sizes of the largest box over the smallest")
      ->check(CLI::Range(1.0, 1e6));
  command->add_option("--extent", options->extents, "How the boxes are laid out")->check(one_of(extent_names));
  command->add_option("--moving", options->moving_shares, "Shares of the boxes that move")->check(CLI::Range(0.0, 1.0));
  CLI::Option* scaling =
      command->add_flag("--scaling", options->is_scaling_only, "Run only the default index, up to a million boxes");
  for (const char* other : {"--index", "--count", "--spread", "--extent", "--moving"}) scaling->excludes(other);
  command->add_option("--frames", options->frames, "Frames to run")
      ->check(CLI::Range(1, max_frames))
      ->capture_default_str();
  command->callback([options] { run_spatial_benchmark(*options); });
}

void choose_vector_target(const std::string& name) {
  if (const Result<void> chosen = use_vector_target(name); !chosen) throw std::runtime_error(chosen.error().message);
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Measures Sinew, and its peers on the same work.", "sinew-bench");
  app.require_subcommand(1);
  app.fallthrough();  // So that the options below may also follow the subcommand.
  app.add_option_function<std::string>("--vector-target", choose_vector_target,
                                       "The instruction set of Sinew's kernels; by default the processor's best")
      ->check(CLI::IsMember({"avx512", "avx2", "sse4", "neon", "scalar"}));
  add_anim_command(app);
  add_characters_command(app);
  add_crowd_scaling_command(app);
  add_library_command(app);
  add_model_command(app, "loading", "Load a model's compiled clips, beside only reading them", run_loading_benchmark);
  add_model_command(app, "skinning", "Skin a model's meshes on the processor, beside ozz", run_skinning_benchmark);
  add_particles_command(app);
  add_physics_command(app);
  add_busy_command(app);
  add_rollback_command(app);
  add_sleep_command(app);
  add_spatial_command(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_usage;
  }
  return 0;
}

}  // namespace
}  // namespace sinew::bench

int main(int argc, char** argv) {
  try {
    return sinew::bench::run_command_line(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "sinew-bench: {}\n", error.what());
    return sinew::bench::exit_bad_input;
  }
}
