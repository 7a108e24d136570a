#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include "sinew/core/jobs.hpp"

namespace sinew {

/// Jobs that may start jobs, on a JobSystem that need not allow it. A thread that has no job left helps with the inner
/// jobs of the others, so one large source among many small ones still keeps every processor busy.
class NestedJobs final : public JobSystem {
 public:
  explicit NestedJobs(JobSystem* jobs) : jobs_(jobs) {}

  /// Like run(), on the underlying system's threads. One call at a time.
  void run_outer(int job_count, FunctionRef<void(int)> job);

  int thread_count() const override { return jobs_ != nullptr ? jobs_->thread_count() : 1; }
  /// For calling from inside an outer job.
  void run(int job_count, FunctionRef<void(int)> job) override;

 private:
  struct Batch {
    FunctionRef<void(int)> job;
    int count = 0;
    int started = 0;
    int finished = 0;
  };

  bool do_one(Batch& batch, std::unique_lock<std::mutex>& lock);
  bool help(std::unique_lock<std::mutex>& lock);

  JobSystem* jobs_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::vector<Batch*> inner_;
};

}  // namespace sinew
