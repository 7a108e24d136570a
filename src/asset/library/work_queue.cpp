#include "asset/library/work_queue.hpp"

namespace sinew {

WorkQueue::~WorkQueue() {
  {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    stopping_ = true;
  }
  news_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void WorkQueue::add(std::weak_ptr<Task> task) {
  {
    const std::lock_guard lock(mutex_);
    while (!waiting_.empty() && waiting_.front().expired()) waiting_.pop_front();
    waiting_.push_back(std::move(task));
  }
  if (own_thread_ && !thread_.joinable()) thread_ = std::thread([this] { serve(); });
  news_.notify_one();
}

std::shared_ptr<WorkQueue::Task> WorkQueue::take_next() {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Task> task;
  for (; !task && !waiting_.empty(); waiting_.pop_front()) task = waiting_.front().lock();
  return task;
}

bool WorkQueue::run_next() {
  const std::lock_guard lock(running_);
  const std::shared_ptr<Task> task = take_next();
  if (task) task->run();
  return task != nullptr;
}

void WorkQueue::serve() {
  while (true) {
    if (run_next()) continue;
    std::unique_lock lock(mutex_);
    news_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (stopping_) return;
  }
}

}  // namespace sinew
