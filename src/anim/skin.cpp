#include "sinew/anim/skin.hpp"

#include <utility>

#include "anim/skin_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

Error damaged_state() { return make_error(ErrorCode::malformed, "the saved state of a skin is damaged or cut short"); }

void write_layers(const SkinState& state, ByteWriter& writer) {
  for (const Layer& layer : state.layers) layer.save(writer);
}

Result<void> read_layers(ByteReader& reader, SkinState& state) {
  for (Layer& layer : state.layers) SINEW_TRY(layer.restore(reader, state.layers.get_allocator().resource()));
  return {};
}

void write_pose(const Pose& pose, ByteWriter& writer) {
  for (int joint = 0; joint < pose.joint_count(); ++joint) writer.write(pose.joint(joint));
  for (const float weight : pose.morph_weights()) writer.write(weight);
}

Result<void> read_pose(ByteReader& reader, Pose& pose) {
  bool finite = true;
  for (int joint = 0; joint < pose.joint_count(); ++joint) {
    const auto transform = reader.read<Transform>();
    finite = finite && is_finite(transform);
    pose.set_joint(joint, transform);
  }
  for (float& weight : pose.morph_weights()) {
    weight = reader.read<float>();
    finite = finite && is_finite(weight);
  }
  return finite && reader.ok() ? Result<void>() : damaged_state();
}

Result<void> read_header(ByteReader& reader, const SkinState& state) {
  const auto skeleton_hash = reader.read<std::uint64_t>();
  const auto layer_count = reader.read<std::uint32_t>();
  if (!reader.ok()) return damaged_state();
  if (skeleton_hash != state.skeleton->content_hash()) {
    return make_error(ErrorCode::mismatch, "the saved state is of a skin with another skeleton");
  }
  if (layer_count != state.layers.size()) {
    return make_error(ErrorCode::mismatch, "the saved state has ", layer_count, " controllers, but the skin has ",
                      state.layers.size());
  }
  return {};
}

}  // namespace

SkinState::SkinState(const SkinDef& def, Allocator* allocator)
    : skeleton(def.skeleton),
      layers(allocator),
      pose(def.skeleton->rest_pose(), allocator),
      bindings(def.bindings.begin(), def.bindings.end(), allocator),
      matrices(allocator),
      large_scratch(skeleton->joint_count() < stack_matrices ? 0 : skeleton->joint_count() + 1, allocator),
      previous_and_displayed(allocator),
      output(allocator),
      first_matrices(bindings.size() + 1, 0, allocator) {
  for (std::size_t binding = 0; binding < bindings.size(); ++binding) {
    first_matrices[binding + 1] = first_matrices[binding] + bindings[binding]->slot_count();
  }
  matrices.resize(first_matrices.back());
}

void SkinState::build_matrices(const Pose& source, const Pose& upcoming) {
  if (matrices.empty()) return;
  PaddedMatrix scratch[stack_matrices];
  kernel::pose_to_skin_matrices(
      {*skeleton, source, bindings, matrices.data(), large_scratch.empty() ? scratch : large_scratch.data(), upcoming});
}

void SkinState::mark_pose_shown() {
  in_motion = false;
  matrices_show_pose = true;
}

Result<Skin> Skin::create(const SkinDef& def) {
  if (!def.skeleton) return make_error(ErrorCode::invalid_argument, "the skin has no skeleton");
  for (const std::shared_ptr<const SkinBinding>& binding : def.bindings) {
    if (!binding) return make_error(ErrorCode::invalid_argument, "one of the skin's bindings is null");
    if (binding->skeleton()->content_hash() != def.skeleton->content_hash()) {
      return make_error(ErrorCode::mismatch, "a binding belongs to the skeleton of \"", binding->skeleton()->name(),
                        "\", not to that of \"", def.skeleton->name(), "\"");
    }
  }
  Allocator* allocator = allocator_or_default(def.allocator);
  Skin skin(std::pmr::polymorphic_allocator<>(allocator).new_object<SkinState>(def, allocator));
  const StandardFloatMode mode;
  skin.state_->build_matrices(skin.pose(), skin.pose());
  return skin;
}

Skin::Skin(Skin&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}

Skin& Skin::operator=(Skin&& other) noexcept {
  Skin taken(std::move(other));
  std::swap(state_, taken.state_);
  return *this;
}

Skin::~Skin() {
  if (state_ == nullptr) return;
  for (const Layer& layer : state_->layers) SkinState::release(*layer.controller);
  std::pmr::polymorphic_allocator<>(state_->layers.get_allocator()).delete_object(state_);
}

Result<void> Skin::set_update_interval(int interval, std::uint32_t phase) {
  if (interval < 1 || interval > UpdatePace::max_interval) {
    return make_error(ErrorCode::invalid_argument, "the update interval is ", interval, "; it must lie from 1 to ",
                      UpdatePace::max_interval);
  }
  state_->pace.set(interval, phase);
  return {};
}

Result<void> Skin::update(float dt) {
  Skin* const self = this;
  return update_skins({&self, 1}, dt);
}

const std::shared_ptr<const Skeleton>& Skin::skeleton() const { return state_->skeleton; }

const Pose& Skin::pose() const { return state_->pose; }

std::span<const Mat3x4> Skin::matrices(int binding) const {
  if (binding < 0 || binding >= static_cast<int>(state_->bindings.size())) return {};
  state_->catch_up_display();
  const Mat3x4* all = state_->matrices.data();
  return {all + state_->first_matrices[binding], all + state_->first_matrices[binding + 1]};
}

void Skin::save(ByteWriter& writer) const {
  writer.write(state_->skeleton->content_hash());
  writer.write(static_cast<std::uint32_t>(state_->layers.size()));
  write_pose(state_->pose, writer);
  writer.write(state_->pace);
  write_layers(*state_, writer);
}

Result<void> Skin::restore(ByteReader& reader) {
  SINEW_TRY(read_header(reader, *state_));
  Pose saved_pose = pose();
  SINEW_TRY(read_pose(reader, saved_pose));
  const auto pace = reader.read<UpdatePace>();
  if (!reader.ok() || !pace.is_sound()) return damaged_state();

  // A late controller can refuse its state after earlier ones took theirs, so keep the way back.
  std::vector<std::byte> before;
  ByteWriter writer(before);
  write_layers(*state_, writer);
  if (Result<void> restored = read_layers(reader, *state_); !restored) {
    ByteReader way_back(before);
    static_cast<void>(read_layers(way_back, *state_));  // The first refusal is the one to report.
    return restored;
  }
  const StandardFloatMode mode;
  kernel::copy_pose(saved_pose, state_->pose);
  state_->build_matrices(pose(), pose());
  state_->mark_pose_shown();
  state_->reset_output(0);
  state_->layers_changed = true;
  state_->was_posed = true;
  state_->pace = pace;
  return {};
}

std::uint64_t Skin::state_hash() const {
  return hash_bytes(std::as_bytes(pose().morph_weights()), hash_bytes(std::as_bytes(pose().blocks())));
}

}  // namespace sinew
