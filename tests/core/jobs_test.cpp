#include "sinew/core/jobs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <thread>
#include <vector>

#include "core/team.hpp"
#include "support/vector_targets.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace sinew::test {
namespace {

/// The least that the contract allows: claims many threads, then runs the jobs one by one, backwards.
class BackwardsScheduler final : public JobSystem {
 public:
  int thread_count() const override { return 100; }
  void run(int job_count, FunctionRef<void(int)> job) override {
    while (job_count > 0) job(--job_count);
  }
};

TEST(ThreadPool, RunsEveryJobOnceAlsoFromInsideAJob) {
  ThreadPool pool(4);
  for (int round = 0; round < 200; ++round) {
    std::vector<int> runs(70);
    pool.run(10, [&](int outer) { pool.run(7, [&](int inner) { ++runs[outer * 7 + inner]; }); });
    ASSERT_EQ(runs, std::vector<int>(70, 1));
  }
}

TEST(ThreadPool, AnAbsurdCountIsCutToTheLimit) {
  EXPECT_EQ(ThreadPool(1'000'000'000).thread_count(), ThreadPool::max_thread_count);
}

TEST(ThreadPool, SleepingThreadsWakeAndRunSideBySide) {
  ThreadPool pool(3);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  std::atomic<int> arrived = 0;
  std::vector<std::thread::id> threads(3);
  pool.run(3, [&](int job) {
    threads[job] = std::this_thread::get_id();
    for (++arrived; arrived < 3;) std::this_thread::yield();
  });
  EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 3U);
}

TEST(Team, EachLoopSeesAllOfTheOneBeforeOnAnyScheduler) {
  ThreadPool pool(4);
  BackwardsScheduler backwards;
  for (JobSystem* jobs : std::initializer_list<JobSystem*>{nullptr, &pool, &backwards}) {
    constexpr int count = 1001, rounds = 500;
    std::vector<int> from(count), to(count);
    std::atomic<bool> as_promised = true;
    Team::run(jobs, [&](Team& team) {
      for (int round = 0; round < rounds; ++round) {
        const int grain = 1 + round % 600;
        team.parallel_for(count, grain, [&](int begin, int end, int member) {
          if (begin % grain != 0 || member >= team.size()) as_promised = false;
          for (int i = begin; i < end; ++i) to[i] = from[count - 1 - i] + 1;
        });
        from.swap(to);
      }
    });
    EXPECT_TRUE(as_promised);
    EXPECT_EQ(from, std::vector<int>(count, rounds));
  }
}

#ifdef __x86_64__
TEST(Team, JobsKeepDenormalsAndRestoreTheHostsMode) {
  const unsigned before = _mm_getcsr();
  const unsigned flush_to_zero = 0x8040;
  _mm_setcsr(before | flush_to_zero);
  ThreadPool pool(2);  // Its thread inherits the mode.
  volatile float tiny = 1e-38F;
  std::vector<float> halves(64);
  parallel_for(&pool, 64, 1, [&](int begin, int end, int /*member*/) {
    for (int i = begin; i < end; ++i) halves[i] = tiny / 4;
  });
  const unsigned after = _mm_getcsr();
  _mm_setcsr(before);

  EXPECT_EQ(after & flush_to_zero, flush_to_zero);
  EXPECT_GT(*std::min_element(halves.begin(), halves.end()), 0);
}
#endif

TEST(VectorTarget, EachSupportedOneCanBeChosenAndNoOther) {
  const std::vector<std::string_view> supported = supported_vector_targets();
  EXPECT_EQ(vector_target(), supported.front());
  EXPECT_EQ(supported.back(), "scalar");
  std::vector<std::string_view> used;
  for_each_vector_target([&] { used.push_back(vector_target()); });
  EXPECT_EQ(used, supported);
  EXPECT_TRUE(fails_with(use_vector_target("mmx"), ErrorCode::unsupported, "choose from"));
}

}  // namespace
}  // namespace sinew::test
