// The command line of sinew-bench. A subcommand reports bad input by throwing an exception.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>

#include "physics/physics_benchmark.hpp"
#include "sinew/core/vector_target.hpp"

namespace sinew::bench {
namespace {

constexpr int exit_bad_input = 1;
constexpr int exit_bad_usage = 2;
constexpr int max_threads = 256;

void add_physics_command(CLI::App& app) {
  const auto options = std::make_shared<PhysicsOptions>();
  CLI::App* command = app.add_subcommand("physics", "Step a rigid-body scene and write its times and states");
  command->add_option("SCENE", options->scene_path, "The scene, in JSON")->required();
  command->add_option("RESULT", options->result_path, "Where to write the result, in JSON")->required();
  command->add_option("--engine", options->engine, "The engine to run")
      ->required()
      ->check(CLI::IsMember({"sinew", "jolt", "bullet"}));
  command->add_option("--threads", options->threads, "Threads to step with")
      ->check(CLI::Range(1, max_threads))
      ->capture_default_str();
  command->callback([options] { run_physics_benchmark(*options); });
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
  add_physics_command(app);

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
