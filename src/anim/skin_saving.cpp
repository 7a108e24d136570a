#include "anim/skin_saving.hpp"

#include <algorithm>

#include "anim/checks.hpp"
#include "anim/pose_rows.hpp"
#include "core/write_packed.hpp"

namespace sinew {
namespace {

struct MotionHeader {
  explicit MotionHeader(ByteReader& reader)
      : was_posed(reader.read<std::uint8_t>() != 0),
        in_motion(reader.read<std::uint8_t>() != 0),
        pace(reader.read<UpdatePace>()),
        root_motion(reader.read<RootMotion>()) {}

  bool was_posed;
  bool in_motion;
  UpdatePace pace;
  RootMotion root_motion;
};

struct SavedOptions {
  explicit SavedOptions(ByteReader& reader)
      : fade(reader.read<WeightFade>()),
        fade_out(reader.read<float>()),
        detach_when_finished(reader.read<std::uint8_t>() != 0),
        is_additive(reader.read<std::uint8_t>() != 0),
        joint_mask(reader.read_bytes(reader.read<std::uint32_t>() * sizeof(float))),
        morph_mask(reader.read_bytes(reader.read<std::uint32_t>() * sizeof(float))) {}

  WeightFade fade;
  float fade_out;
  bool detach_when_finished;
  bool is_additive;
  std::span<const std::byte> joint_mask;
  std::span<const std::byte> morph_mask;
};

bool has_effect(const LayerOptions& options) {
  return options.fade.is_under_way() || options.detach_when_finished || options.reference ||
         !options.joint_mask.empty() || !options.morph_mask.empty();
}

bool is_weight(float weight) { return weight >= 0 && weight <= 1; }

bool is_mask(std::span<const std::byte> bytes, std::size_t count) {
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    if (!is_weight(reader.read<float>())) return false;
  }
  return bytes.empty() || bytes.size() == count * sizeof(float);
}

void assign_mask(std::span<const std::byte> bytes, std::pmr::vector<float>& mask) {
  mask.resize(bytes.size() / sizeof(float));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(mask)).begin());
}

void read_reference(ByteReader& reader, const Skeleton& skeleton, LayerOptions& options) {
  Pose& saved = options.difference_source;
  if (!options.reference) saved = skeleton.rest_pose();
  read_pose_rows(reader, skeleton.rest_pose(), saved);
  if (options.reference && have_same_bits(*options.reference, saved)) return;
  Allocator* allocator = options.joint_mask.get_allocator().resource();
  options.reference = std::allocate_shared<Pose>(std::pmr::polymorphic_allocator<>(allocator), saved, allocator);
}

}  // namespace

void write_skin_motion(const SkinState& skin, ByteWriter& writer) {
  const bool in_motion = skin.in_motion && !have_same_bits(skin.pose, skin.previous_and_displayed[0]);
  write_packed(writer, as_byte(skin.was_posed), as_byte(in_motion), skin.pace, skin.output.root_motion());
  write_pose_rows(skin.pose, skin.skeleton->rest_pose(), writer);
  if (in_motion) write_pose_rows(skin.previous_and_displayed[0], skin.pose, writer);
}

bool check_skin_motion(std::span<const std::byte> bytes, const Skeleton& skeleton) {
  ByteReader reader(bytes);
  const MotionHeader header(reader);
  return header.pace.is_sound() && is_finite(header.root_motion.translation) && is_finite(header.root_motion.yaw) &&
         check_pose_rows(reader, skeleton.rest_pose()) &&
         (!header.in_motion || check_pose_rows(reader, skeleton.rest_pose())) && reader.remaining() == 0;
}

void read_skin_motion(std::span<const std::byte> bytes, SkinState& skin, float fraction) {
  ByteReader reader(bytes);
  const MotionHeader header(reader);
  read_pose_rows(reader, skin.skeleton->rest_pose(), skin.pose);
  if (header.in_motion) read_pose_rows(reader, skin.pose, skin.previous_and_displayed[0]);
  skin.was_posed = header.was_posed;
  skin.in_motion = header.in_motion;
  skin.pace = header.pace;
  skin.layers_changed = true;
  skin.restart_output(header.root_motion);
  skin.matrices_show_pose = false;
  skin.owed_fraction = fraction;
  skin.display_debt.store(DisplayDebt::owed, std::memory_order_relaxed);
}

void write_layer_settings(const Layer& layer, const Skeleton& skeleton, ByteWriter& writer) {
  const bool has_options = layer.options && has_effect(*layer.options);
  write_packed(writer, layer.weight, as_byte(has_options));
  if (!has_options) return;
  const LayerOptions& options = *layer.options;
  write_packed(writer, options.fade.is_under_way() ? options.fade : WeightFade{},
               options.detach_when_finished ? options.fade_out : 0.F, as_byte(options.detach_when_finished),
               as_byte(layer.is_additive()));
  writer.write_array(options.joint_mask);
  writer.write_array(options.morph_mask);
  if (layer.is_additive()) write_pose_rows(*options.reference, skeleton.rest_pose(), writer);
}

bool check_layer_settings(std::span<const std::byte> bytes, const Skeleton& skeleton) {
  ByteReader reader(bytes);
  bool is_sound = is_weight(reader.read<float>());
  if (reader.read<std::uint8_t>() != 0) {
    const SavedOptions saved(reader);
    is_sound = is_sound && is_weight(saved.fade.from) && is_weight(saved.fade.to) && saved.fade.clock.is_valid() &&
               check_seconds(saved.fade_out, "the fade") && is_mask(saved.joint_mask, skeleton.joint_count()) &&
               is_mask(saved.morph_mask, skeleton.morph_count()) &&
               (!saved.is_additive || check_pose_rows(reader, skeleton.rest_pose()));
  }
  return is_sound && reader.ok() && reader.remaining() == 0;
}

void read_layer_settings(std::span<const std::byte> bytes, SkinState& skin, Layer& layer) {
  ByteReader reader(bytes);
  layer.weight = reader.read<float>();
  if (reader.read<std::uint8_t>() == 0) {
    if (!layer.options) return;
    reader = ByteReader({});  // It gives zeros, which are options with no effect. They keep their memory.
  }
  const SavedOptions saved(reader);
  LayerOptions& options = layer.make_options(skin.layers.get_allocator().resource());
  options.fade = saved.fade;
  options.fade_out = saved.fade_out;
  options.detach_when_finished = saved.detach_when_finished;
  assign_mask(saved.joint_mask, options.joint_mask);
  assign_mask(saved.morph_mask, options.morph_mask);
  if (saved.is_additive) {
    read_reference(reader, *skin.skeleton, options);
  } else {
    options.reference = nullptr;
  }
}

}  // namespace sinew
