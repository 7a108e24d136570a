#include "anim/scaling_benchmark.hpp"

#include <nlohmann/json.hpp>

#include "anim/workload.hpp"
#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"
#include "timing.hpp"

namespace sinew::bench {
namespace {

constexpr int round_count = 15;
constexpr int frames_a_round = 15;

class ByteCounter final : public Allocator {
 public:
  std::size_t bytes = 0;

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    bytes += size;
    return allocator_or_default(nullptr)->allocate(size, alignment);
  }
  void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
    bytes -= size;
    allocator_or_default(nullptr)->deallocate(memory, size, alignment);
  }
  bool do_is_equal(const Allocator& other) const noexcept override { return this == &other; }
};

// Offers one thread or two, and times what is handed to them.
class MeteredJobs final : public JobSystem {
 public:
  int thread_count() const override { return threads; }
  void run(int job_count, FunctionRef<void(int)> job) override {
    parallel_ns += nanoseconds_for([&] { pool_.run(job_count, job); });
  }

  int threads = 1;
  double parallel_ns = 0;

 private:
  ThreadPool pool_{2};
};

}  // namespace

std::string run_crowd_scaling_benchmark(const CrowdScalingOptions& options) {
  const Model model = read_model(options.model_path);
  Random random;
  const Cast few = draw_cast(model, options.characters, {1}, random);
  const Cast many = draw_cast(model, 10 * options.characters, {1}, random);
  ByteCounter memory;
  MeteredJobs jobs;
  const std::unique_ptr<Animator> animator = make_sinew_animator(model, jobs, UpdateCalls::one_for_all, &memory);

  // The objects that the caller holds count too.
  const auto bytes_of = [&](const Cast& cast) {
    animator->set_cast(cast);
    animator->update(1);
    const std::size_t held = sizeof(Skin) + cast.characters.front().size() * sizeof(ClipPlayer);
    return static_cast<double>(memory.bytes + cast.characters.size() * held);
  };
  const auto frame_ns = [&](const Cast& cast, int threads) {
    jobs.threads = threads;
    return median_frame_ns(model, cast, *animator, frames_a_round);
  };

  std::vector<double> growths, speed_ups, serial_shares;
  for (int round = 0; round < round_count; ++round) {
    animator->set_cast(few);
    const double alone = frame_ns(few, 1);
    speed_ups.push_back(alone / frame_ns(few, 2));
    jobs.parallel_ns = 0;
    const double whole = nanoseconds_for([&] { animator->update(1.0F / 60); });
    serial_shares.push_back((whole - jobs.parallel_ns) / alone);
    animator->set_cast(many);
    growths.push_back(frame_ns(many, 1) / alone);
  }

  const double few_bytes = bytes_of(few);
  const double two_layer_bytes = bytes_of(draw_cast(model, options.characters, {0.5F, 0.5F}, random));
  return nlohmann::ordered_json{{"characters", options.characters},
                                {"tenfold_time", median_of(growths)},
                                {"tenfold_memory", bytes_of(many) / few_bytes},
                                {"two_thread_speed_up", median_of(speed_ups)},
                                {"serial_share", median_of(serial_shares)},
                                {"bytes_per_character", few_bytes / options.characters},
                                {"bytes_per_layer", (two_layer_bytes - few_bytes) / options.characters}}
      .dump();
}

}  // namespace sinew::bench
