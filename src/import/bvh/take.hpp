// A BVH file as it is written: its own length unit, and degrees.
#pragma once

#include <string>
#include <vector>

#include "import/warnings.hpp"
#include "sinew/anim/clip.hpp"

namespace sinew::bvh {

/// One number of each frame.
struct Column {
  ChannelProperty property = ChannelProperty::rotation;
  int axis = 0;
  std::size_t index = 0;  ///< Within a frame.
};

struct Bone {
  std::string name;
  int parent = -1;
  Vec3 offset;
  bool is_end_site = false;
  std::vector<Column> columns;
};

struct Take {
  std::vector<Bone> bones;  ///< Parents come first.
  std::size_t column_count = 0;
  int frame_count = 0;
  double frame_time = 0;
  std::vector<float> values;  ///< Frame by frame.
};

/// Turns apply in the order of their columns, each about the axes that those before it have left.
Quat rotation_of(const Bone& bone, const float* frame);

/// `text` has been through normalize_text(). An error names the line.
Result<Take> parse_take(std::string_view text, Warnings& warnings);

}  // namespace sinew::bvh
