#pragma once

#include <memory>

#include "sinew/core/function_ref.hpp"

namespace sinew {

/// The one door to threads. Implement it to run Sinew on an engine's own scheduler; wherever a pointer to one is
/// asked for, null means the calling thread alone. Results never depend on the scheduler or its thread count.
class JobSystem {
 public:
  virtual ~JobSystem() = default;

  /// How many jobs can run at once, counting the thread that calls run(). At least 1, and constant.
  virtual int thread_count() const = 0;

  /// Calls `job(i)` once for each i in [0, job_count), and returns when all calls have returned. They may run on any
  /// threads in any order, or one after another: no job waits for one that has not started.
  virtual void run(int job_count, FunctionRef<void(int)> job) = 0;
};

/// The default JobSystem. Its threads spin for a moment after a run, in case another follows, and then sleep.
/// A run() that finds the pool busy, from another thread or from inside a job, does its jobs on the calling thread.
class ThreadPool final : public JobSystem {
 public:
  static constexpr int max_thread_count = 256;

  /// Starts `thread_count - 1` threads. Zero or less means one for each processor; more than the limit means the limit.
  explicit ThreadPool(int thread_count = 0);
  ~ThreadPool() override;

  int thread_count() const override;
  void run(int job_count, FunctionRef<void(int)> job) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sinew
