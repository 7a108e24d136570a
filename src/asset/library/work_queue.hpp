#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace sinew {

/// Tasks that are done in order, one at a time, away from the frame. A JobSystem cannot do this: its run() waits.
class WorkQueue {
 public:
  class Task {
   public:
    virtual ~Task() = default;
    virtual void run() = 0;
  };

  /// See LibraryDef::own_thread.
  explicit WorkQueue(bool own_thread) : own_thread_(own_thread) {}
  /// Waits for the task that is running.
  ~WorkQueue();

  /// A task that has expired by its turn is skipped.
  void add(std::weak_ptr<Task> task);
  /// False if no task was waiting.
  bool run_next();
  /// Waits for the task that is running. No other starts while the lock is held.
  std::unique_lock<std::mutex> pause() { return std::unique_lock(running_); }

 private:
  std::shared_ptr<Task> take_next();
  void serve();

  bool own_thread_;
  std::mutex running_;
  std::mutex mutex_;  // Guards the next two.
  std::deque<std::weak_ptr<Task>> waiting_;
  bool stopping_ = false;
  std::condition_variable news_;
  std::thread thread_;
};

}  // namespace sinew
