#include <algorithm>

#include "collision/collide.hpp"
#include "worlds.hpp"

namespace sinew::test {
namespace {

/// Edits a world at random, and keeps its own record of what should be in it.
class Soak {
 public:
  Soak(std::uint32_t seed, JobSystem* jobs) : dice_(seed), world_(must(World::create({.jobs = jobs}))) {}

  void edit() {
    const int choice = bodies_.size() < 60 ? 0 : dice_.below(9);
    if (choice <= 1) return create_body();
    const Member body = bodies_[dice_.below(bodies_.size())], other = bodies_[dice_.below(bodies_.size())];
    if (choice <= 3) must(world_.destroy_body(body.id));
    if (choice == 4) create_shape(body);
    if (choice == 5 && !parts_.empty()) must(world_.destroy_shape(parts_[dice_.below(parts_.size())].id));
    if (choice == 6) must(world_.set_transform(body.id, {dice_.vector(3), dice_.rotation()}));
    if (choice == 7 && body.is_dynamic && body.id != other.id) {
      joints_.push_back(must(world_.joints().create({body.id, other.id, position(world_, body.id)})));
    }
    if (choice == 8 && !joints_.empty()) must(world_.joints().destroy(joints_[dice_.below(joints_.size())]));
    std::erase_if(bodies_, [&](const Member& member) { return !world_.contains(member.id); });
    std::erase_if(parts_, [&](const Part& part) { return !world_.contains(part.id); });
    std::erase_if(joints_, [&](JointId joint) { return !world_.contains(joint); });
  }

  /// No pair that touches may lack a contact, and no pair that is far apart may have one.
  void step_and_check() {
    const int touching = count_pairs_within(0), nearby = count_pairs_within(0.35F);
    run(world_, 1);
    const WorldCounts counts = world_.counts();
    ASSERT_GE(counts.contacts, touching);
    ASSERT_LE(counts.contacts, nearby);
    ASSERT_EQ(counts.bodies, std::ssize(bodies_));
    ASSERT_EQ(counts.shapes, std::ssize(parts_));
    ASSERT_EQ(counts.joints, std::ssize(joints_));
    for (const Member& body : bodies_) ASSERT_LT(length(position(world_, body.id)), 1000);
  }

  std::uint64_t hash() const { return world_.state_hash(); }

 private:
  struct Member {
    BodyId id;
    bool is_dynamic;
  };
  struct Part {
    ShapeId id;
    Member body;
    ShapeDef def;
  };

  void create_body() {
    const auto type = static_cast<BodyType>(std::min(dice_.below(6), 2));
    const float speed = type == BodyType::static_body ? 0 : 2;
    const BodyDef def{type, dice_.vector(3), dice_.rotation(), dice_.vector(speed), dice_.vector(speed)};
    bodies_.push_back({must(world_.create_body(def)), type == BodyType::dynamic});
    create_shape(bodies_.back());
  }

  void create_shape(Member body) {
    const ShapeDef def{.shape = dice_.solid(0.5F),
                       .offset = {dice_.vector(0.4F), dice_.rotation()},
                       .restitution = dice_.below(2) * 0.5F,
                       .group = static_cast<std::uint32_t>(dice_.below(4))};
    parts_.push_back({must(world_.create_shape(body.id, def)), body, def});
  }

  int count_pairs_within(float margin) const {
    std::vector<RigidTransform> poses(parts_.size());
    int count = 0;
    for (std::size_t j = 0; j < parts_.size(); ++j) {
      const Part& b = parts_[j];
      poses[j] = must(world_.transform(b.body.id)) * b.def.offset;
      for (std::size_t i = 0; i < j; ++i) {
        const Part& a = parts_[i];
        if (a.body.id == b.body.id || !(a.body.is_dynamic || b.body.is_dynamic)) continue;
        if (a.def.group != 0 && a.def.group == b.def.group) continue;
        count += collide(a.def.shape, poses[i], b.def.shape, poses[j], margin).point_count > 0 ? 1 : 0;
      }
    }
    return count;
  }

  Dice dice_;
  World world_;
  std::vector<Member> bodies_;
  std::vector<Part> parts_;
  std::vector<JointId> joints_;
};

TEST(RandomEdits, LoseNoContactAndRepeatExactly) {
  ThreadPool pool(3);
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Soak alone(seed, nullptr), threaded(seed, &pool);
    for (int frame = 0; frame < 300; ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
      for (Soak* soak : {&alone, &threaded}) {
        for (int edit = 0; edit < 12; ++edit) soak->edit();
        ASSERT_NO_FATAL_FAILURE(soak->step_and_check());
      }
      ASSERT_EQ(alone.hash(), threaded.hash());
    }
  }
}

}  // namespace
}  // namespace sinew::test
