#pragma once

#include <utility>

#include "anim/ik/ik_description.hpp"
#include "anim/ik/joint_space.hpp"
#include "sinew/anim/ik.hpp"

namespace sinew::ik {

/// All of an IK controller but its solver: the goal, blending, idleness and saved state.
class GoalSeeker : public IkController {
 public:
  /// `joints` are all that solve() turns, from the top down.
  GoalSeeker(Description description, std::shared_ptr<const Skeleton> skeleton, std::span<const int> joints,
             Allocator* allocator);

  Result<void> set_goal(const IkGoal& goal) final;
  void clear_goal() final;
  const std::optional<IkGoal>& goal() const final { return goal_; }

  void update(float dt, Pose& pose, const Blend& blend) final;
  Result<void> check_fit(const Skeleton& skeleton) const final;
  bool is_idle() const final { return is_solved_; }
  void save(ByteWriter& writer) const final;
  Result<void> restore(ByteReader& reader) final;
  std::string_view kind() const final { return ik_kind; }
  void describe(ControllerDescription& description) const final { description_.describe(description); }
  std::uint64_t description_hash() const final { return description_.hash(); }

 protected:
  std::span<const int> joints() const { return joints_; }
  /// Gives the last joint the goal's rotation, if it has one.
  void orient_end(Figure& figure, const IkGoal& goal) const;

 private:
  /// `roll` is as in roll_towards().
  virtual void solve(Figure& figure, const IkGoal& goal, float& roll) = 0;

  std::shared_ptr<const Skeleton> skeleton_;
  std::pmr::vector<int> joints_;
  std::pmr::vector<Quat> animated_;  ///< Scratch, beside `joints_`.
  std::optional<IkGoal> goal_;
  float roll_ = 0;
  bool is_solved_ = true;
  Description description_;
};

/// Makes a controller in the allocator's memory. Its constructor takes the allocator last.
template <class Kind, class... Arguments>
std::shared_ptr<Kind> make_in(Allocator* allocator, Arguments&&... arguments) {
  Allocator* memory = allocator_or_default(allocator);
  return std::allocate_shared<Kind>(std::pmr::polymorphic_allocator<>(memory), std::forward<Arguments>(arguments)...,
                                    memory);
}

}  // namespace sinew::ik
