#include "scene/node_tree.hpp"

#include "anim/skin_stages.hpp"

namespace sinew {

Mat3x4 inherited(const Mat3x4& matrix, Inheritance inherits) {
  if (inherits == Inheritance::all) return matrix;
  if (inherits == Inheritance::position) return to_mat3x4(Mat3{}, translation_of(matrix));
  return to_mat3x4(to_rigid_transform(matrix));
}

void NodeTree::mark_movable(NodeId id, bool is_movable) {
  const std::size_t word = id.index / 64;
  const std::uint64_t bit = std::uint64_t{1} << id.index % 64;
  if (movable_.size() <= word) movable_.resize(word + 1);
  movable_[word] = is_movable ? movable_[word] | bit : movable_[word] & ~bit;
}

NodeId NodeTree::insert(const Node& node) {
  const NodeId id = nodes_.insert(node);
  mark_movable(id, node.skin == nullptr);
  return id;
}

void NodeTree::erase(std::span<const NodeId> ids) {
  // Orphans go first, while the joints and bodies above them can still say where they are.
  for (const NodeId id : ids) {
    const InstanceId owner = (*this)[id].owner;
    for (NodeId next = (*this)[id].first_child; next;) {
      const NodeId child = std::exchange(next, (*this)[next].next_sibling);
      if (owner && (*this)[child].owner == owner) continue;
      (*this)[child].local = to_transform(world_matrix(child));
      unhang(child);
    }
  }
  for (const NodeId id : ids) unhang(id);
  for (const NodeId id : ids) {
    mark_movable(id, false);
    nodes_.erase(id);
  }
}

void NodeTree::hang(NodeId id, NodeId parent, BodyId body, Inheritance inherits) {
  unhang(id);
  Node& node = (*this)[id];
  if (parent || body) node.inherits = inherits;
  if (parent) {
    node.parent = parent;
    node.next_sibling = std::exchange((*this)[parent].first_child, id);
    if (node.next_sibling) (*this)[node.next_sibling].previous_sibling = id;
  } else if (body) {
    const RigidTransform place = *world_->transform(body);
    node.follower = static_cast<int>(followers_.size());
    followers_.push_back({id, body, place, place});
  }
}

void NodeTree::unhang(NodeId id) {
  Node& node = (*this)[id];
  node.inherits = Inheritance::all;
  if (node.parent) {
    NodeId& link =
        node.previous_sibling ? (*this)[node.previous_sibling].next_sibling : (*this)[node.parent].first_child;
    link = node.next_sibling;
    if (node.next_sibling) (*this)[node.next_sibling].previous_sibling = node.previous_sibling;
    node.parent = node.next_sibling = node.previous_sibling = {};
  } else if (node.follower >= 0) {
    followers_[node.follower] = followers_.back();
    (*this)[followers_.back().node].follower = node.follower;
    followers_.pop_back();
    node.follower = -1;
  }
}

bool NodeTree::is_within(NodeId id, NodeId ancestor) const {
  while (id && id != ancestor) id = (*this)[id].parent;
  return id == ancestor;
}

BodyId NodeTree::carrier_of(NodeId id) const {
  while ((*this)[id].parent) id = (*this)[id].parent;
  const int follower = (*this)[id].follower;
  return follower >= 0 && world_->contains(followers_[follower].body) ? followers_[follower].body : BodyId{};
}

void NodeTree::note_jump(BodyId body) {
  for (Follower& follower : followers_) {
    if (follower.body == body) follower.previous = follower.latest = place_now(follower);
  }
}

RigidTransform NodeTree::place_now(const Follower& follower) const {
  return world_->contains(follower.body) ? *world_->transform(follower.body) : follower.latest;
}

// Reading the place again, rather than keeping the last one, shows a teleported body jumping instead of flying.
void NodeTree::begin_tick() {
  for (Follower& follower : followers_) follower.previous = place_now(follower);
}

void NodeTree::end_tick() {
  for (Follower& follower : followers_) follower.latest = place_now(follower);
}

Transform NodeTree::local_transform(NodeId id) const {
  const Node& node = (*this)[id];
  return node.skin != nullptr ? node.skin->pose().joint(node.joint) : node.local;
}

// Walks up with no stack, one stretch between sockets at a time. What a socket takes from above is rigid, so a stretch
// can lose its scale before that is known.
Mat3x4 NodeTree::compose(NodeId id, FunctionRef<Mat3x4(NodeId)> local) const {
  const auto climb_stretch = [&] {
    Mat3x4 matrix = local(id);
    while ((*this)[id].parent && (*this)[id].inherits == Inheritance::all) {
      id = (*this)[id].parent;
      matrix = local(id) * matrix;
    }
    return matrix;
  };
  Mat3x4 turning = climb_stretch();
  std::optional<Mat3x4> upright;  // All below the highest socket so far that takes only a position.
  const auto whole = [&] { return upright ? inherited(turning, Inheritance::position) * *upright : turning; };
  while ((*this)[id].parent) {
    const Inheritance inherits = (*this)[id].inherits;
    id = (*this)[id].parent;
    if (inherits == Inheritance::position) {
      upright = whole();
      turning = {};
    }
    turning = inherited(climb_stretch(), inherits) * turning;
  }
  return whole();
}

Mat3x4 NodeTree::world_matrix(NodeId id) const {
  return compose(id, [this](NodeId each) {
    const Node& node = (*this)[each];
    const Mat3x4 local = to_mat3x4(local_transform(each));
    if (node.follower < 0) return local;
    return inherited(to_mat3x4(place_now(followers_[node.follower])), node.inherits) * local;
  });
}

Mat3x4 NodeTree::displayed_local_matrix(NodeId id, float fraction) const {
  const Node& node = (*this)[id];
  if (node.skin != nullptr) return to_mat3x4(displayed_pose(*node.skin).joint(node.joint));
  if (node.follower < 0) return to_mat3x4(node.local);
  const Follower& follower = followers_[node.follower];
  return inherited(to_mat3x4(nlerp(follower.previous, follower.latest, fraction)), node.inherits) *
         to_mat3x4(node.local);
}

Mat3x4 NodeTree::displayed_matrix(NodeId id, float fraction) const {
  return compose(id, [&](NodeId each) { return displayed_local_matrix(each, fraction); });
}

}  // namespace sinew
