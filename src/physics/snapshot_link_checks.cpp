// The checks on the constraint graph of a snapshot: its links, the lists that they are in, and their lanes.
#include <algorithm>
#include <limits>

#include "collision/face_patch.hpp"
#include "physics/snapshot_checks.hpp"

namespace sinew {
namespace {

/// Only two boxes take what is in their cache on trust.
bool suits_boxes(const PairCache& cache) {
  for (int place = 0; place < max_manifold_points; ++place) {
    if (slot_at(static_cast<SlotList>(cache.points), place) >= FacePatch::slot_count) return false;
  }
  return true;
}

/// Whether it can never be found stale, as a patch must not be.
bool keeps_no_watch(Lane<const ContactBlock> lane) {
  const PairWatch& watch = lane.block.watch;
  const auto is_zero = [&](const FloatLanes& row) { return row[lane.index] == 0; };
  return std::ranges::all_of(watch.offset, is_zero) && std::ranges::all_of(watch.rotation_a, is_zero) &&
         std::ranges::all_of(watch.rotation_b, is_zero) && is_zero(watch.reach_a) && is_zero(watch.reach_b) &&
         is_zero(watch.travel) && watch.tolerance[lane.index] == std::numeric_limits<float>::infinity();
}

}  // namespace

Result<void> SnapshotChecks::check_links() const {
  int unused_count = 0;
  for (std::int32_t link = 0; link < graph_.link_capacity(); ++link) {
    if (graph_[link].kind == LinkKind::unused) {
      ++unused_count;
    } else if (const Result<void> result = check_link(link); !result) {
      return with_context(concatenate("link ", link), result.error());
    }
  }
  std::int32_t link = graph_.first_unused_link_;
  for (; unused_count > 0 && is_link(link) && graph_[link].kind == LinkKind::unused; --unused_count) {
    link = graph_[link].place;
  }
  SINEW_TRY(require(unused_count == 0 && link == none, "the unused links are listed wrongly"));
  SINEW_TRY(check_lanes());
  SINEW_TRY(check_patches());
  return check_link_lists();
}

Result<void> SnapshotChecks::check_link(std::int32_t index) const {
  const Link& link = graph_[index];
  const std::int32_t a = link.ends[0].body, b = link.ends[1].body;
  SINEW_TRY(require(link.kind <= LinkKind::joint, "it is of no kind"));
  SINEW_TRY(require(is_live(bodies_.ids(), a) && is_live(bodies_.ids(), b) && a != b, "it does not join two bodies"));
  const bool can_act = bodies_[a].is_enabled && bodies_[b].is_enabled && (is_dynamic(a) || is_dynamic(b));
  SINEW_TRY(require(can_act || (link.kind == LinkKind::joint && link.is_shelved), "it can move neither of its bodies"));
  if (link.kind != LinkKind::joint) return check_pair(index);
  return require(is_live(all_.joints_.ids(), link.joint) && all_.joints_[link.joint].link == index, "it has no joint");
}

Result<void> SnapshotChecks::check_pair(std::int32_t index) const {
  const Link& link = graph_[index];
  const Pair& pair = narrow_phase_.pair(index);
  SINEW_TRY(require(is_placed(pair.colliders.a) && is_placed(pair.colliders.b), "it does not have two shapes"));
  const Collider &a = bodies_.colliders()[pair.colliders.a], &b = bodies_.colliders()[pair.colliders.b];
  SINEW_TRY(require(a.body == link.ends[0].body && b.body == link.ends[1].body && !a.is_sensor && !b.is_sensor &&
                        pair.has_triangles == (a.shape.has_triangles() || b.shape.has_triangles()),
                    "it has the wrong shapes"));
  const bool is_of_boxes = a.shape.box() != nullptr && b.shape.box() != nullptr;
  SINEW_TRY(require(is_finite(length_squared(pair.cache.normal)) && (!is_of_boxes || suits_boxes(pair.cache)),
                    "its cache makes no sense"));
  if (pair.head != none) return require(link.kind == LinkKind::contact, "it is a patch but no contact");
  const bool has_patches = pair.has_triangles || pair.is_hooked;
  return require(
      pair.colliders.a < pair.colliders.b && (has_patches ? link.kind == LinkKind::nearby : pair.next_patch == none),
      "it is not of its pair's kind");
}

// Each lane names a link that names it back, and there are as many as links. So every link has its lane.
Result<void> SnapshotChecks::check_lanes() const {
  int lane_count = 0;
  bool is_sound = true;
  std::vector<std::int32_t> last_color(bodies_.ids().slot_count(), none);
  const auto check_array = [&](const auto& lanes, LinkKind kind, int layout, bool is_shelved, int color) {
    for (int place = 0; is_sound && place < lanes.size(); ++place, ++lane_count) {
      const auto [block, lane] = lanes[place];
      const Link link = is_link(block.head.link[lane]) ? graph_[block.head.link[lane]] : Link{};
      is_sound = link.kind == kind && link.layout == layout && link.is_shelved == is_shelved && link.color == color &&
                 link.place == place && link.ends[0].body == block.head.body_a[lane] &&
                 link.ends[1].body == block.head.body_b[lane];
      for (const Link::End& end : link.ends) {
        if (is_sound && color != none && is_dynamic(end.body))
          is_sound = std::exchange(last_color[end.body], color) != color;
      }
    }
  };
  const auto check_color = [&](const Color& lanes, int color) {
    check_array(lanes.contacts, LinkKind::contact, 0, color == none, color);
    int layout = 0;
    lanes.joints.for_each(
        [&](const auto& joints) { check_array(joints, LinkKind::joint, layout++, color == none, color); });
  };
  check_array(graph_.nearby_, LinkKind::nearby, 0, false, none);
  check_array(graph_.shelved_nearby_, LinkKind::nearby, 0, true, none);
  check_color(graph_.shelf(), none);
  for (int color = 0; color < graph_.color_count_; ++color) check_color(graph_.colors()[color], color);

  int unused_count = 0;
  for (int link = 0; link < graph_.link_capacity(); ++link) unused_count += int{graph_[link].kind == LinkKind::unused};
  return require(is_sound && lane_count + unused_count == graph_.link_capacity(), "the links and their lanes disagree");
}

Result<void> SnapshotChecks::check_patches() const {
  PairSet known(all_.def_.allocator);
  std::vector<bool> is_listed(graph_.link_capacity());
  for (std::int32_t head = 0; head < graph_.link_capacity(); ++head) {
    if (!is_pair(head) || narrow_phase_.pair(head).head != none) continue;
    const Pair& pair = narrow_phase_.pair(head);
    SINEW_TRY(require(!known.contains(pair.colliders), "two links have the same shapes"));
    known.insert(pair.colliders);
    for (std::int32_t link = pair.next_patch; link != none; link = narrow_phase_.pair(link).next_patch) {
      SINEW_TRY(require(is_pair(link) && !is_listed[link] && narrow_phase_.pair(link).head == head &&
                            narrow_phase_.pair(link).colliders == narrow_phase_.convex_first(pair.colliders) &&
                            keeps_no_watch(graph_.contact_lane(link)),
                        "a pair lists a wrong patch"));
      is_listed[link] = true;
    }
  }
  for (std::int32_t link = 0; link < graph_.link_capacity(); ++link) {
    SINEW_TRY(
        require(!is_pair(link) || narrow_phase_.pair(link).head == none || is_listed[link], "a patch has no pair"));
  }
  return {};
}

// Removing a pair removes its patches, so a walk along the list must have passed those already.
Result<void> SnapshotChecks::check_link_lists() const {
  std::vector<std::int32_t> last_visitor(graph_.link_capacity(), nobody);
  std::vector<std::uint8_t> visits(graph_.link_capacity());
  const auto check_list = [&](std::int32_t body) -> Result<void> {
    std::int32_t previous = none;
    for (std::int32_t link = graph_.nodes_[body].first_link; link != none; link = graph_[link].end_at(body).next) {
      SINEW_TRY(require(is_link(link) && last_visitor[link] != body && graph_[link].end_at(body).body == body &&
                            graph_[link].end_at(body).previous == previous,
                        "it lists a wrong link"));
      const std::int32_t head = is_pair(link) ? narrow_phase_.pair(link).head : none;
      SINEW_TRY(require(head == none || last_visitor[head] != body, "it lists a patch after its pair"));
      last_visitor[link] = body;
      ++visits[link];
      previous = link;
    }
    return {};
  };
  SINEW_TRY(check_each("body", bodies_.ids(), check_list));
  for (std::int32_t link = 0; link < graph_.link_capacity(); ++link) {
    SINEW_TRY(require(graph_[link].kind == LinkKind::unused || visits[link] == 2, "a body does not list its link"));
  }
  return {};
}

}  // namespace sinew
