#pragma once

#include <imgui.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// Fills a font atlas with the characters that have been asked for, each from the first of the system's fonts that has
/// it. With no such fonts it uses Dear ImGui's own, which has Latin-1.
class Fonts {
 public:
  explicit Fonts(float pixel_size);

  /// The text, in UTF-8, can be shown after the next update().
  void request(std::string_view text);
  void request(char32_t character);

  /// Builds the atlas again if that is needed. Not during a frame.
  void update(ImFontAtlas& atlas);
  /// Rises with each build.
  int version() const { return version_; }

 private:
  struct Face {
    std::string file;
    int index = 0;
    std::vector<char> bytes;
    std::vector<ImWchar> ranges;  ///< First and last characters, and a zero at the end.
  };

  void find_faces();
  bool build(ImFontAtlas& atlas);

  float pixel_size_;
  std::set<char32_t> requested_;
  std::vector<char32_t> pending_;
  std::vector<Face> faces_;
  int version_ = 0;
};

}  // namespace sinew
