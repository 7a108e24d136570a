#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "core/spin_wait.hpp"
#include "core/ticket_range.hpp"
#include "sinew/core/jobs.hpp"

namespace sinew {

struct ThreadPool::State {
  void do_offered_jobs() {
    while (const std::optional<int> index = tickets.take_first()) {
      (*job)(*index);
      unfinished.fetch_sub(1, std::memory_order_release);
    }
  }

  bool has_news() const { return !tickets.is_empty() || stopping.load(); }

  void serve() {
    while (!stopping.load()) {
      do_offered_jobs();
      SpinWait wait;
      while (!has_news() && !wait.is_long()) wait.pause();
      if (wait.is_long()) {
        std::unique_lock lock(mutex);
        news.wait(lock, [this] { return has_news(); });
      }
    }
  }

  void wake_threads() {
    // Passing through the mutex means that no thread is between testing has_news() and falling asleep.
    mutex.lock();
    mutex.unlock();
    news.notify_all();
  }

  alignas(64) TicketRange tickets;
  alignas(64) const FunctionRef<void(int)>* job = nullptr;
  std::atomic<int> unfinished = 0;
  std::atomic<bool> busy = false;
  std::atomic<bool> stopping = false;
  std::mutex mutex;
  std::condition_variable news;
  std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(int thread_count) : state_(std::make_unique<State>()) {
  if (thread_count <= 0) thread_count = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  thread_count = std::min(thread_count, max_thread_count);
  for (int i = 1; i < thread_count; ++i) state_->threads.emplace_back([state = state_.get()] { state->serve(); });
}

ThreadPool::~ThreadPool() {
  state_->stopping = true;
  state_->wake_threads();
  for (std::thread& thread : state_->threads) thread.join();
}

int ThreadPool::thread_count() const { return static_cast<int>(state_->threads.size()) + 1; }

void ThreadPool::run(int job_count, FunctionRef<void(int)> job) {
  State& state = *state_;
  if (job_count <= 1 || state.threads.empty() || state.busy.exchange(true, std::memory_order_acquire)) {
    for (int index = 0; index < job_count; ++index) job(index);
    return;
  }
  state.job = &job;
  state.unfinished.store(job_count, std::memory_order_relaxed);
  state.tickets.offer(1, job_count);
  state.wake_threads();

  job(0);  // Always on the caller, whose cache holds the data.
  state.unfinished.fetch_sub(1, std::memory_order_relaxed);
  state.do_offered_jobs();
  for (SpinWait wait; state.unfinished.load(std::memory_order_acquire) != 0;) wait.pause();
  state.busy.store(false, std::memory_order_release);
}

}  // namespace sinew
