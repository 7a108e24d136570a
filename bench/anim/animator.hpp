#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "anim/model.hpp"
#include "sinew/core/jobs.hpp"

namespace sinew::bench {

struct Layer {
  int clip = 0;
  float time = 0;    ///< Seconds.
  float weight = 1;  ///< Those of one character sum to 1.
};

struct Cast {
  std::vector<std::vector<Layer>> characters;
  bool looping = true;  ///< Otherwise a clip stays on its last frame.
};

/// An engine, with a model's clips in its own format.
class Animator {
 public:
  virtual ~Animator() = default;

  /// The memory that one of the model's clips takes.
  virtual std::size_t clip_bytes(int clip) const = 0;

  /// Replaces all the characters.
  virtual void set_cast(const Cast& cast) = 0;
  /// Moves each character's first layer to a time in its clip. The next update shows it.
  virtual void seek(std::span<const float> times) = 0;
  /// Moves on by `dt` seconds, and writes every character's skin matrices.
  virtual void update(float dt) = 0;

  /// A copy of what the last update wrote, for each slot of the model's binding.
  virtual std::vector<Mat3x4> matrices(int character) const = 0;
};

enum class UpdateCalls { one_for_all, one_for_each };

// `model` and `jobs` must outlive the animator.
std::unique_ptr<Animator> make_sinew_animator(const Model& model, JobSystem& jobs, UpdateCalls calls,
                                              Allocator* allocator = nullptr);
/// Defined only in a build that found ozz. It has no batched call.
std::unique_ptr<Animator> make_ozz_animator(const Model& model, JobSystem& jobs);

/// Cuts `items` into one run for each thread, and calls `body(item, run)` for each item.
template <class Item, class Body>
void for_each_in_parallel(JobSystem& jobs, std::vector<Item>& items, const Body& body) {
  const int runs = jobs.thread_count();
  jobs.run(runs, [&](int run) {
    const std::size_t end = items.size() * (run + 1) / runs;
    for (std::size_t index = items.size() * run / runs; index < end; ++index) body(items[index], run);
  });
}

}  // namespace sinew::bench
