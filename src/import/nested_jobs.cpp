#include "import/nested_jobs.hpp"

#include <algorithm>

namespace sinew {

bool NestedJobs::do_one(Batch& batch, std::unique_lock<std::mutex>& lock) {
  if (batch.started == batch.count) return false;
  const int index = batch.started++;
  lock.unlock();
  batch.job(index);
  lock.lock();
  if (++batch.finished == batch.count) news_.notify_all();
  return true;
}

bool NestedJobs::help(std::unique_lock<std::mutex>& lock) {
  const auto open = std::ranges::find_if(inner_, [](const Batch* batch) { return batch->started < batch->count; });
  return open != inner_.end() && do_one(**open, lock);
}

// A thread sleeps only when every job has started, as JobSystem requires.
void NestedJobs::run_outer(int job_count, FunctionRef<void(int)> job) {
  Batch outer{job, job_count};
  const auto serve = [&](int /*thread*/) {
    std::unique_lock lock(mutex_);
    while (outer.finished < outer.count) {
      if (!do_one(outer, lock) && !help(lock)) news_.wait(lock);
    }
  };
  if (jobs_ != nullptr) {
    jobs_->run(thread_count(), serve);
  } else {
    serve(0);
  }
}

void NestedJobs::run(int job_count, FunctionRef<void(int)> job) {
  Batch batch{job, job_count};
  std::unique_lock lock(mutex_);
  inner_.push_back(&batch);
  news_.notify_all();
  while (batch.finished < batch.count) {
    if (!do_one(batch, lock)) news_.wait(lock);
  }
  std::erase(inner_, &batch);
}

}  // namespace sinew
