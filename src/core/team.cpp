#include "core/team.hpp"

#include <algorithm>
#include <cstdint>

#include "core/float_mode.hpp"
#include "core/spin_wait.hpp"

namespace sinew {
namespace {

/// Members with equal shares mostly finish within this of each other. To steal sooner would cost more than it saves,
/// since the pieces' data is in the other's cache.
constexpr int spins_before_stealing = 24;

}  // namespace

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
  const std::int64_t pieces = (count - 1) / grain + 1;
  for (int member = size_ - 1; member >= 0; --member) {
    Share& share = shares_[member];
    share.count = count;
    share.grain = grain;
    share.loop = loop;
    share.pieces.offer(static_cast<int>((pieces * member + size_ - 1) / size_),
                       static_cast<int>((pieces * (member + 1) + size_ - 1) / size_));
  }
  left_to_helpers_ += static_cast<unsigned>(pieces - do_own_pieces(0));
  SpinWait wait;
  for (int spins = 0; done_by_helpers_.load(std::memory_order_acquire) != left_to_helpers_; wait.pause()) {
    if (++spins == spins_before_stealing) left_to_helpers_ -= steal_pieces(0);
  }
}

void Team::help(int member) {
  const auto report = [&](int done) {
    if (done != 0) done_by_helpers_.fetch_add(done, std::memory_order_release);
  };
  int spins = spins_before_stealing;
  for (SpinWait wait; !dismissed_.load(std::memory_order_acquire); wait.pause()) {
    if (!shares_[member].pieces.is_empty()) {
      report(do_own_pieces(member));
      spins = 0;
      wait = {};
    } else if (spins < spins_before_stealing) {
      if (++spins == spins_before_stealing) report(steal_pieces(member));
    }
  }
}

int Team::run_pieces(const Share& share, Tickets pieces, int member) {
  const std::int64_t end = std::min<std::int64_t>(std::int64_t{pieces.end} * share.grain, share.count);
  (*share.loop)(pieces.begin * share.grain, static_cast<int>(end), member);
  return pieces.count();
}

int Team::do_own_pieces(int member) {
  Share& own = shares_[member];
  int done = 0;
  while (const std::optional<Tickets> pieces = own.pieces.take_some_first()) done += run_pieces(own, *pieces, member);
  return done;
}

int Team::steal_pieces(int member) {
  int done = 0;
  for (int offset = 1; offset < size_; ++offset) {
    Share& other = shares_[(member + offset) % size_];
    while (const std::optional<Tickets> pieces = other.pieces.take_some_last()) {
      done += run_pieces(other, *pieces, member);
    }
  }
  return done;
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
