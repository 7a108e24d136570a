#include "physics/constraint_graph.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

namespace sinew {
namespace {

constexpr int low_color_count = 64;

std::uint64_t low_color_bit(int color) { return color < low_color_count ? std::uint64_t{1} << color : 0; }

bool is_empty(const Color& color) { return color.contacts.size() == 0 && color.joints.block_count() == 0; }

}  // namespace

ConstraintGraph::ConstraintGraph(Allocator* allocator)
    : pools_(allocator),
      nodes_(allocator),
      links_(allocator),
      nearby_(pools_.of<NearbyBlock>()),
      colors_(allocator),
      is_color_taken_(allocator),
      shelved_nearby_(pools_.of<NearbyBlock>()),
      shelf_(pools_),
      disturbed_(allocator) {}

void ConstraintGraph::add_body(std::int32_t body, bool is_dynamic) {
  if (body >= static_cast<int>(nodes_.size())) nodes_.resize(body + 1);
  nodes_[body] = {.is_dynamic = is_dynamic};
}

void ConstraintGraph::set_role(std::int32_t body, bool is_dynamic, bool is_enabled) {
  nodes_[body].is_dynamic = is_dynamic;
  nodes_[body].is_enabled = is_enabled;
}

bool ConstraintGraph::can_act(const Link& link) const {
  const Node &a = nodes_[link.ends[0].body], &b = nodes_[link.ends[1].body];
  return a.is_enabled && b.is_enabled && (a.is_dynamic || b.is_dynamic);
}

std::int32_t ConstraintGraph::add(LinkKind kind, std::int32_t body_a, std::int32_t body_b, std::int32_t joint,
                                  int layout) {
  if (first_unused_link_ == none) {
    first_unused_link_ = link_capacity();
    links_.emplace_back();
  }
  const std::int32_t link = first_unused_link_;
  first_unused_link_ = links_[link].place;
  links_[link] = {
      .ends = {{.body = body_a}, {.body = body_b}}, .joint = joint, .layout = static_cast<std::uint8_t>(layout)};
  for (Link::End& end : links_[link].ends) {
    end.next = std::exchange(nodes_[end.body].first_link, link);
    if (end.next != none) links_[end.next].end_at(end.body).previous = link;
  }
  take_lane(link, kind);
  count_joint(links_[link], 1);
  if (kind == LinkKind::joint && !can_act(links_[link])) shelve(link);
  return link;
}

void ConstraintGraph::remove(std::int32_t link) {
  count_joint(links_[link], -1);
  leave_lane(link);
  for (const Link::End& end : links_[link].ends) {
    (end.previous != none ? links_[end.previous].end_at(end.body).next : nodes_[end.body].first_link) = end.next;
    if (end.next != none) links_[end.next].end_at(end.body).previous = end.previous;
  }
  links_[link] = {.place = std::exchange(first_unused_link_, link)};
}

void ConstraintGraph::change_kind(std::int32_t link, LinkKind kind) {
  leave_lane(link);
  take_lane(link, kind);
}

template <class Visit>
void ConstraintGraph::with_array_of(std::int32_t link, const Visit& visit) {
  if (links_[link].kind == LinkKind::nearby) return visit(nearby_of(link));
  if (links_[link].kind == LinkKind::contact) return visit(color_of(link).contacts);
  color_of(link).joints.with_layout(links_[link].layout, visit);
}

void ConstraintGraph::take_lane(std::int32_t link, LinkKind kind) {
  Link& entry = links_[link];
  entry.kind = kind;
  entry.is_shelved = false;
  if (kind != LinkKind::nearby) take_color(entry);
  with_array_of(link, [&](auto& lanes) { entry.place = lanes.push(link, entry.ends[0].body, entry.ends[1].body); });
  disturb_ends(entry);
}

void ConstraintGraph::leave_lane(std::int32_t link) {
  Link& entry = links_[link];
  with_array_of(link, [&](auto& lanes) { links_[lanes.remove(entry.place)].place = entry.place; });
  if (entry.color != none) leave_color(entry);
  disturb_ends(entry);
}

void ConstraintGraph::shelve(std::int32_t link) {
  move_lane(link, true);
  if (links_[link].color != none) leave_color(links_[link]);
}

void ConstraintGraph::unshelve(std::int32_t link) {
  if (!can_act(links_[link])) return;
  if (links_[link].kind != LinkKind::nearby) take_color(links_[link]);
  move_lane(link, false);
}

void ConstraintGraph::move_lane(std::int32_t link, bool to_shelf) {
  Link& entry = links_[link];
  with_array_of(link, [&](auto& from) {
    entry.is_shelved = to_shelf;
    with_array_of(link, [&](auto& to) {
      if constexpr (std::is_same_v<decltype(from), decltype(to)>) {
        const int old_place = entry.place, new_place = to.push_copy(from[old_place]);
        links_[from.remove(old_place)].place = old_place;
        entry.place = new_place;
      }
    });
  });
}

void ConstraintGraph::add_joint_annexes() {
  const auto add_to = [](BlockArray<GeneralJointBlock>& joints) {
    for (GeneralJointBlock& block : joints.blocks()) joints.annex_of(block);
  };
  for (Color& color : colors()) add_to(color.joints.of<GeneralJointBlock>());
  add_to(shelf_.joints.of<GeneralJointBlock>());
}

void ConstraintGraph::move_to_place(std::int32_t link, int place) {
  if (links_[link].place == place) return;
  with_array_of(link, [&](auto& lanes) {
    const std::int32_t other = lanes[place].block.head.link[lanes[place].index];
    lanes.swap(links_[link].place, place);
    std::swap(links_[link].place, links_[other].place);
  });
}

void ConstraintGraph::count_joint(const Link& link, int change) {
  if (link.kind != LinkKind::joint) return;
  for (const Link::End& end : link.ends) nodes_[end.body].joint_count += change;
}

void ConstraintGraph::disturb_ends(const Link& link) {
  if (link.kind == LinkKind::nearby) return;
  for (const Link::End& end : link.ends) {
    if (nodes_[end.body].is_dynamic && nodes_[end.body].is_asleep) disturbed_.push_back(end.body);
  }
}

void ConstraintGraph::take_color(Link& link) {
  int color = std::countr_one(nodes_[link.ends[0].body].low_colors | nodes_[link.ends[1].body].low_colors);
  if (color == low_color_count) color = first_free_high_color(link);
  link.color = color;
  ++arrival_count_;
  mark_color(link);
  color_count_ = std::max(color_count_, color + 1);
  while (static_cast<int>(colors_.size()) < color_count_) colors_.emplace_back(pools_);
}

void ConstraintGraph::mark_color(const Link& link) {
  for (const Link::End& end : link.ends) {
    if (nodes_[end.body].is_dynamic) nodes_[end.body].low_colors |= low_color_bit(link.color);
  }
}

void ConstraintGraph::leave_color(Link& link) {
  for (const Link::End& end : link.ends) nodes_[end.body].low_colors &= ~low_color_bit(link.color);
  link.color = none;
  while (color_count_ > 0 && is_empty(colors_[color_count_ - 1])) --color_count_;
}

// Few bodies have so many constraints, so the colours in use are found by walking their links.
int ConstraintGraph::first_free_high_color(const Link& link) {
  is_color_taken_.assign(std::max(color_count_, low_color_count) + 1, false);
  for (const Link::End& end : link.ends) {
    if (!nodes_[end.body].is_dynamic) continue;
    for_each_link(end.body, [&](std::int32_t other) {
      if (links_[other].color != none) is_color_taken_[links_[other].color] = true;
    });
  }
  int color = low_color_count;
  while (is_color_taken_[color]) ++color;
  return color;
}

}  // namespace sinew
