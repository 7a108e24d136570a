#pragma once

#include <array>
#include <atomic>

#include "core/stopwatch.hpp"
#include "core/ticket_range.hpp"
#include "sinew/core/jobs.hpp"

namespace sinew {

/// Runs many short parallel loops for the price of one JobSystem::run. One job leads and runs the serial code; the
/// others wait for its loops and take pieces of them. The leader can finish alone, so any scheduler will do.
/// All members compute in StandardFloatMode.
class Team {
 public:
  static constexpr int max_size = 64;

  /// Does items [begin, end). `member`, below size(), picks scratch memory; results must not depend on it.
  using Loop = FunctionRef<void(int begin, int end, int member)>;

  /// The size of a team on `jobs`, which may be null.
  static int size_on(const JobSystem* jobs);

  /// Calls `lead` once, on any of the threads, and returns when it has.
  static void run(JobSystem* jobs, FunctionRef<void(Team&)> lead);

  int size() const { return size_; }

  /// Covers [0, count) with calls of `loop`, each beginning on a multiple of `grain`, and waits for them. For the
  /// leader only. A member gets the same share of equal loops unless it falls behind, so its cache stays warm.
  void parallel_for(int count, int grain, Loop loop);

  /// The leader's time so far outside the loops that have pieces to share, whatever the team's size.
  float seconds_alone() { return seconds_alone_ += stopwatch_.lap(); }

 private:
  /// A member's pieces of a loop, and all that it needs to do them, so that one cache line brings it both.
  struct alignas(64) Share {
    TicketRange pieces;
    int count = 0, grain = 1;
    std::optional<Loop> loop;
  };

  explicit Team(int size) : size_(size) {}
  void share(int count, int grain, const Loop& loop);
  void help(int member);
  // These return how many pieces they did.
  static int run_pieces(const Share& share, Tickets pieces, int member);
  int do_own_pieces(int member);
  int steal_pieces(int member);

  // Each group has a cache line to itself, since different threads write and watch them.
  Stopwatch stopwatch_;
  float seconds_alone_ = 0;
  unsigned left_to_helpers_ = 0;  ///< The pieces of all loops so far that the leader did not do.
  alignas(64) std::atomic<bool> dismissed_ = false;
  int size_;
  alignas(64) std::atomic<unsigned> done_by_helpers_ = 0;
  std::array<Share, max_size> shares_;
};

/// One loop as in Team::parallel_for, on a team of its own.
void parallel_for(JobSystem* jobs, int count, int grain, Team::Loop loop);

}  // namespace sinew
