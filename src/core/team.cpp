#include "core/team.hpp"

#include <algorithm>
#include <cstdint>

#include "core/float_mode.hpp"
#include "core/spin_wait.hpp"

namespace sinew {

int Team::size_on(const JobSystem* jobs) { return jobs != nullptr ? std::clamp(jobs->thread_count(), 1, max_size) : 1; }

void Team::run(JobSystem* jobs, FunctionRef<void(Team&)> lead) {
  Team team(size_on(jobs));
  std::atomic<int> arrivals = 0;
  const auto join = [&](int /*job*/) {
    const StandardFloatMode mode;
    const int member = arrivals.fetch_add(1, std::memory_order_relaxed);
    if (member == 0) {
      lead(team);
      team.dismissed_.store(true, std::memory_order_release);
    } else {
      team.help(member);
    }
  };
  if (team.size_ == 1) {
    join(0);
  } else {
    jobs->run(team.size_, join);
  }
}

void Team::parallel_for(int count, int grain, Loop loop) {
  if (count <= 0) return;
  if (count <= grain) return loop(0, count, 0);
  seconds_alone_ += stopwatch_.lap();
  size_ == 1 ? loop(0, count, 0) : share(count, grain, loop);
  stopwatch_.lap();
}

void Team::share(int count, int grain, const Loop& loop) {
  count_ = count;
  grain_ = grain;
  loop_ = &loop;
  const std::int64_t pieces = (count - 1) / grain + 1;
  unfinished_.store(static_cast<int>(pieces), std::memory_order_relaxed);
  for (int member = size_ - 1; member >= 0; --member) {
    shares_[member].offer(static_cast<int>((pieces * member + size_ - 1) / size_),
                          static_cast<int>((pieces * (member + 1) + size_ - 1) / size_));
  }
  do_pieces(0);
  for (SpinWait wait; unfinished_.load(std::memory_order_acquire) != 0;) wait.pause();
}

void Team::help(int member) {
  for (SpinWait wait; !dismissed_.load(std::memory_order_acquire); wait.pause()) {
    if (shares_[member].is_empty()) continue;
    do_pieces(member);
    wait = {};
  }
}

void Team::do_pieces(int member) {
  int done = 0;
  const auto run = [&](Tickets pieces) {
    const std::int64_t end = std::min<std::int64_t>(std::int64_t{pieces.end} * grain_, count_);
    (*loop_)(pieces.begin * grain_, static_cast<int>(end), member);
    done += pieces.count();
  };
  while (const std::optional<Tickets> pieces = shares_[member].take_some_first()) run(*pieces);
  for (int offset = 1; offset < size_; ++offset) {
    while (const std::optional<Tickets> pieces = shares_[(member + offset) % size_].take_some_last()) run(*pieces);
  }
  if (done != 0) unfinished_.fetch_sub(done, std::memory_order_release);
}

void parallel_for(JobSystem* jobs, int count, int grain, Team::Loop loop) {
  if (count > grain && Team::size_on(jobs) > 1) {
    Team::run(jobs, [&](Team& team) { team.parallel_for(count, grain, loop); });
  } else if (count > 0) {
    const StandardFloatMode mode;
    loop(0, count, 0);
  }
}

}  // namespace sinew
