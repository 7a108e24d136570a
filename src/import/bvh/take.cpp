#include "import/bvh/take.hpp"

#include "import/bvh/words.hpp"

namespace sinew::bvh {
namespace {

class TakeParser {
 public:
  explicit TakeParser(std::string_view text) : words_(text) {}

  Result<Take> parse(Warnings& warnings) && {
    if (words_.at_end()) return malformed("it is empty, so it is not a BVH file. Copy or export it again.");
    SINEW_TRY(read_hierarchy());
    SINEW_ASSIGN(const int stated_count, read_motion_header());
    while (!words_.at_end() && take_.column_count > 0) SINEW_TRY(read_frame());
    if (take_.column_count == 0) return std::move(take_);
    if (take_.frame_count < stated_count) {
      return words_.error(ErrorCode::malformed, "it is truncated: it has ", take_.frame_count, " of its ", stated_count,
                          " frames. Copy it again, or correct \"Frames:\".");
    }
    if (take_.frame_count > stated_count) {
      warnings.add("it says that it has ", stated_count, " frames, but has ", take_.frame_count, "; all are used");
    }
    SINEW_TRY(check_duration(take_.frame_count));
    return std::move(take_);
  }

 private:
  // The bones whose braces are open are kept in a list, so a deep hierarchy needs no deep stack.
  Result<void> read_hierarchy() {
    SINEW_TRY(words_.expect("HIERARCHY"));
    SINEW_TRY(words_.expect("ROOT"));
    SINEW_TRY(open_bone(false));
    while (!open_.empty() || !words_.accept("MOTION")) {
      if (!open_.empty()) {
        SINEW_TRY(read_statement(take_.bones[open_.back()]));
      } else if (words_.accept("ROOT")) {
        SINEW_TRY(open_bone(false));
      } else {
        return words_.unexpected("MOTION or another ROOT");
      }
    }
    return {};
  }

  Result<void> read_statement(Bone& bone) {
    if (words_.accept("}")) {
      open_.pop_back();
      return {};
    }
    if (words_.accept("OFFSET")) return read_offset(bone);
    if (bone.is_end_site) return words_.unexpected("OFFSET or \"}\" in an End Site");
    if (words_.accept("CHANNELS")) return read_columns(bone);
    if (words_.accept("JOINT")) return open_bone(false);
    if (words_.accept("End")) return open_bone(true);
    return words_.unexpected("OFFSET, CHANNELS, JOINT, End Site or \"}\"");
  }

  Result<void> open_bone(bool is_end_site) {
    if (!is_end_site && ++joint_count_ > Skeleton::max_joints) {
      return words_.error(ErrorCode::limit_exceeded, "it has more joints than the limit of ", Skeleton::max_joints);
    }
    if (!is_end_site && open_.size() >= Skeleton::max_depth) {
      return words_.error(ErrorCode::limit_exceeded, "its hierarchy is deeper than the limit of ", Skeleton::max_depth);
    }
    take_.bones.push_back(
        {.name = std::string(words_.name()), .parent = open_.empty() ? -1 : open_.back(), .is_end_site = is_end_site});
    open_.push_back(static_cast<int>(take_.bones.size()) - 1);
    return words_.expect("{");
  }

  Result<void> read_offset(Bone& bone) {
    for (float* coordinate : {&bone.offset.x, &bone.offset.y, &bone.offset.z}) {
      SINEW_ASSIGN(const double value, words_.number("one of an OFFSET's three coordinates"));
      *coordinate = static_cast<float>(value);
    }
    return {};
  }

  Result<void> read_columns(Bone& bone) {
    SINEW_ASSIGN(const int count, words_.count("the number of channels"));
    for (int i = 0; i < count; ++i) {
      SINEW_ASSIGN(bone.columns.emplace_back(), read_column());
    }
    return {};
  }

  Result<Column> read_column() {
    for (const auto& [word, property] : {std::pair("position", ChannelProperty::translation),
                                         {"rotation", ChannelProperty::rotation},
                                         {"scale", ChannelProperty::scale}}) {
      for (int axis = 0; axis < 3; ++axis) {
        if (words_.accept("XYZ"[axis] + std::string(word))) return Column{property, axis, take_.column_count++};
      }
    }
    return words_.unexpected("a channel like Xposition or Zrotation");
  }

  Result<int> read_motion_header() {
    SINEW_TRY(words_.expect("Frames"));
    words_.accept(":");
    SINEW_ASSIGN(const int count, words_.count("the number of frames"));
    SINEW_TRY(words_.expect("Frame"));
    SINEW_TRY(words_.expect("Time"));
    words_.accept(":");
    SINEW_ASSIGN(take_.frame_time, words_.number("the frame time"));
    if (take_.frame_time < 0 || (take_.frame_time == 0 && count > 1)) {
      return words_.error(ErrorCode::malformed, "the frame time is ", take_.frame_time, ", but must be above zero");
    }
    SINEW_TRY(check_duration(count));
    return count;
  }

  Result<void> check_duration(int frame_count) const {
    const double duration = (frame_count - 1) * take_.frame_time;
    if (duration <= static_cast<double>(Clip::max_duration)) return {};
    return words_.error(ErrorCode::limit_exceeded, "its ", frame_count, " frames last ", duration,
                        " s; the limit is one hour a clip. Split the take.");
  }

  // A frame may be wrapped over several lines, but must end with one: otherwise a lost number would shift all the rest.
  Result<void> read_frame() {
    int first_line = 0;
    std::size_t on_first_line = 0;
    std::size_t count = 0;
    for (; !words_.at_end() && (count < take_.column_count || !words_.at_line_start()); ++count) {
      SINEW_ASSIGN(const double value, words_.number("a channel's value"));
      take_.values.push_back(static_cast<float>(value));
      if (count == 0) first_line = words_.line();
      if (words_.line() == first_line) ++on_first_line;
    }
    ++take_.frame_count;
    if (count == take_.column_count) return {};
    return malformed("line ", first_line, ": frame ", take_.frame_count, " has ", on_first_line,
                     " values, but the hierarchy has ", take_.column_count, " channels",
                     count < take_.column_count ? ". The file may be truncated." : "");
  }

  Words words_;
  Take take_;
  std::vector<int> open_;
  int joint_count_ = 0;
};

}  // namespace

Quat rotation_of(const Bone& bone, const float* frame) {
  constexpr Vec3 axes[] = {x_axis, y_axis, z_axis};
  Quat turn;
  for (const Column& column : bone.columns) {
    if (column.property != ChannelProperty::rotation) continue;
    turn = turn * to_quat(AxisAngle{axes[column.axis], radians(frame[column.index])});
  }
  return turn;
}

Result<Take> parse_take(std::string_view text, Warnings& warnings) { return TakeParser(text).parse(warnings); }

}  // namespace sinew::bvh
