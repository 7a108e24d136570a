#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/prefetch.hpp"
#include "physics/blocks.hpp"
#include "physics/joint_blocks.hpp"

namespace sinew {

class Bodies;

/// Which kind of block a link lives in.
enum class LinkKind : std::uint8_t { unused, nearby, contact, joint };

/// An edge between two bodies: a pair of shapes, or a joint.
struct Link {
  struct End {
    std::int32_t body = nobody;
    std::int32_t previous = none;  ///< In the body's list of links.
    std::int32_t next = none;
  };

  End& end_at(std::int32_t body) { return ends[ends[0].body == body ? 0 : 1]; }
  const End& end_at(std::int32_t body) const { return ends[ends[0].body == body ? 0 : 1]; }
  std::int32_t other_than(std::int32_t body) const { return ends[ends[0].body == body ? 1 : 0].body; }

  End ends[2];
  std::int32_t color = none;  ///< None while it is only nearby, or shelved.
  std::int32_t place = none;  ///< In its array of blocks.
  std::int32_t joint = none;  ///< The index of the joint's id.
  LinkKind kind = LinkKind::unused;
  std::uint8_t layout = 0;  ///< Of a joint, in JointArrays.
  bool is_shelved = false;  ///< Its lane is kept where no step looks, since neither body is awake.
};

using BlockPools = Pools<NearbyBlock, ContactBlock, BallJointBlock, GeneralJointBlock, JointDrives>;

/// Constraints of which no two share a dynamic body, so that all can be solved at once.
struct Color {
  explicit Color(BlockPools& pools)
      : contacts(pools.of<ContactBlock>()), joints(pools), landing_lanes(pools.of<ContactBlock>().allocator()) {}

  BlockArray<ContactBlock> contacts;
  JointArrays joints;
  std::pmr::vector<std::uint16_t> landing_lanes;  ///< Bits for each block of `contacts`, in the current substep.
};

/// Which bodies are linked, and where each link's lane is. A constraint takes the first colour that is free at both of
/// its bodies, and keeps it until it is shelved. There are as many colours as it takes; bodies that are not dynamic use
/// none.
class ConstraintGraph {
 public:
  explicit ConstraintGraph(Allocator* allocator);

  void add_body(std::int32_t body, bool is_dynamic);
  /// The body's links must be shelved. A joint stays so while an end is disabled, or neither is dynamic.
  void set_role(std::int32_t body, bool is_dynamic, bool is_enabled);
  void set_asleep(std::int32_t body, bool is_asleep) { nodes_[body].is_asleep = is_asleep; }
  /// The sleeping dynamic bodies that have gained or lost a contact or a joint. Some may have gone since.
  std::span<const std::int32_t> disturbed_bodies() const { return disturbed_; }
  void forget_disturbed_bodies() { disturbed_.clear(); }

  /// Returns the link, whose lane is all zeros.
  std::int32_t add(LinkKind kind, std::int32_t body_a, std::int32_t body_b, std::int32_t joint = none, int layout = 0);
  void remove(std::int32_t link);
  /// Moves a link to a fresh lane of another kind.
  void change_kind(std::int32_t link, LinkKind kind);
  // These keep what is in the lane.
  void shelve(std::int32_t link);
  void unshelve(std::int32_t link);
  /// Changes places with another link of its array.
  void move_to_place(std::int32_t link, int place);
  /// Goes up by one whenever a lane is taken in a colour. Only its differences mean anything.
  std::uint32_t arrival_count() const { return arrival_count_; }

  const Link& operator[](std::int32_t link) const { return links_[link]; }
  bool has_joints(std::int32_t body) const { return nodes_[body].joint_count > 0; }
  int link_capacity() const { return static_cast<int>(links_.size()); }

  /// Calls `visit` with each link of a body, the newest first. It may remove that link, and newer ones.
  template <class Visit>
  void for_each_link(std::int32_t body, const Visit& visit) const {
    for (std::int32_t link = nodes_[body].first_link; link != none;) {
      const std::int32_t next = links_[link].end_at(body).next;
      if (next != none) prefetch_unaligned(links_[next]);
      visit(link);
      link = next;
    }
  }

  template <class Predicate>
  bool any_link(std::int32_t body, const Predicate& holds) const {
    for (std::int32_t link = nodes_[body].first_link; link != none; link = links_[link].end_at(body).next) {
      if (holds(link)) return true;
    }
    return false;
  }

  BlockArray<NearbyBlock>& nearby() { return nearby_; }
  std::span<Color> colors() { return std::span(colors_).first(color_count_); }
  std::span<const Color> colors() const { return std::span(colors_).first(color_count_); }

  const Color& shelf() const { return shelf_; }
  Pool<ContactBlock>& contact_pool() { return pools_.of<ContactBlock>(); }

  // The lane of a link of that kind.
  Lane<NearbyBlock> nearby_lane(std::int32_t link) { return nearby_of(link)[links_[link].place]; }
  Lane<ContactBlock> contact_lane(std::int32_t link) { return color_of(link).contacts[links_[link].place]; }
  Lane<const ContactBlock> contact_lane(std::int32_t link) const { return color_of(link).contacts[links_[link].place]; }
  template <class Block>
  Lane<Block> joint_lane(std::int32_t link) {
    return color_of(link).joints.of<Block>()[links_[link].place];
  }
  template <class Block>
  Lane<const Block> joint_lane(std::int32_t link) const {
    return color_of(link).joints.of<Block>()[links_[link].place];
  }

  BlockArray<GeneralJointBlock>& general_joints_with(std::int32_t link) {
    return color_of(link).joints.of<GeneralJointBlock>();
  }
  /// Gives every block of general joints its annex.
  void add_joint_annexes();

  /// Works out again what a snapshot leaves out.
  void finish_restore(const Bodies& bodies);

 private:
  friend struct SnapshotLayout;
  friend class SnapshotChecks;

  struct Node {
    std::uint64_t low_colors = 0;  ///< A bit for each of the first 64 colours that the body has a constraint in.
    std::int32_t first_link = none;
    std::int32_t joint_count = 0;
    bool is_dynamic = false;
    bool is_enabled = true;
    bool is_asleep = false;
  };

  Color& color_of(std::int32_t link) { return links_[link].is_shelved ? shelf_ : colors_[links_[link].color]; }
  const Color& color_of(std::int32_t link) const {
    return links_[link].is_shelved ? shelf_ : colors_[links_[link].color];
  }
  BlockArray<NearbyBlock>& nearby_of(std::int32_t link) { return links_[link].is_shelved ? shelved_nearby_ : nearby_; }
  template <class Visit>
  void with_array_of(std::int32_t link, const Visit& visit);

  bool can_act(const Link& link) const;
  void take_lane(std::int32_t link, LinkKind kind);
  void leave_lane(std::int32_t link);
  void move_lane(std::int32_t link, bool to_shelf);
  void count_joint(const Link& link, int change);
  void disturb_ends(const Link& link);
  void take_color(Link& link);
  void mark_color(const Link& link);
  void leave_color(Link& link);
  int first_free_high_color(const Link& link);

  BlockPools pools_;
  PagedArray<Node> nodes_;
  PagedArray<Link> links_;
  std::int32_t first_unused_link_ = none;
  BlockArray<NearbyBlock> nearby_;
  std::pmr::vector<Color> colors_;  ///< Those past color_count_ are empty, and kept for their memory.
  int color_count_ = 0;
  std::uint32_t arrival_count_ = 0;
  std::pmr::vector<bool> is_color_taken_;
  BlockArray<NearbyBlock> shelved_nearby_;
  Color shelf_;  ///< Never solved, so its constraints may share bodies.
  std::pmr::vector<std::int32_t> disturbed_;
};

}  // namespace sinew
