#include "anim/anim_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "anim/clip_error.hpp"
#include "anim/workload.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/core/vector_target.hpp"

namespace sinew::bench {
namespace {

constexpr int frame_count = 300;

std::unique_ptr<Animator> make_animator(const Model& model, const AnimOptions& options, JobSystem& jobs) {
  if (options.engine == "sinew") {
    const bool single = options.workload == "single";
    return make_sinew_animator(model, jobs, single ? UpdateCalls::one_for_each : UpdateCalls::one_for_all);
  }
#ifdef SINEW_BENCH_HAS_OZZ
  return make_ozz_animator(model, jobs);
#else
  throw std::runtime_error("this build has no ozz; install it, set ozz_ROOT or CMAKE_PREFIX_PATH, and build again");
#endif
}

std::string hash_matrices(const Animator& animator, int characters) {
  std::uint64_t hash = 0;
  for (int character = 0; character < characters; ++character) {
    const std::vector<Mat3x4> matrices = animator.matrices(character);
    hash = hash_bytes(std::as_bytes(std::span(matrices)), hash);
  }
  return fmt::format("{:016x}", hash);
}

void describe_clips(const Model& model, Animator& animator, nlohmann::ordered_json& report) {
  double bytes = 0;
  std::vector<double> errors(model.clips.size());
  for (int clip = 0; clip < std::ssize(errors); ++clip) {
    bytes += static_cast<double>(animator.clip_bytes(clip));
    errors[clip] = clip_error_mm(model, clip, animator);
  }
  const auto worst = std::max_element(errors.begin(), errors.end());
  report["bytes_per_clip"] = bytes / static_cast<double>(errors.size());
  report["max_error_mm"] = *worst;
  report["worst_clip"] = model.clips[worst - errors.begin()].name;
}

}  // namespace

std::string run_anim_benchmark(const AnimOptions& options) {
  const Model model = read_model(options.model_path);
  Random random;
  const std::vector<float> weights = options.workload == "blend" ? std::vector{0.5F, 0.3F, 0.2F} : std::vector{1.0F};
  const Cast cast = draw_cast(model, options.characters, weights, random);
  ThreadPool jobs(options.threads);
  const std::unique_ptr<Animator> animator = make_animator(model, options, jobs);
  animator->set_cast(cast);
  const double frame_ns =
      median_frame_ns(model, cast, *animator, frame_count, options.workload == "seek" ? &random : nullptr);

  nlohmann::ordered_json report = {{"model", model.skeleton->name()},
                                   {"engine", options.engine},
                                   {"workload", options.workload},
                                   {"ns_per_character", frame_ns / options.characters},
                                   {"state_hash", hash_matrices(*animator, options.characters)},
                                   {"characters", options.characters},
                                   {"threads", options.threads},
                                   {"joints", model.skeleton->joint_count()},
                                   {"height", model.height},
                                   {"clips", model.clips.size()}};
  if (options.engine == "sinew") report["vector_target"] = vector_target();
  describe_clips(model, *animator, report);
  return report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace sinew::bench
