#include "viewer/ui/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_freetype.h>
#include <imgui_internal.h>

#include <algorithm>
#include <fstream>
#include <memory>

namespace sinew {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// Every font, those most like the user's sans-serif first. May be null.
FontSet system_fonts() {
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
  if (!config || !wanted) return {nullptr, FcFontSetDestroy};
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  return {FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

bool has_outline_of(const FcPattern* font, char32_t character) {
  FcBool is_outline = FcFalse, is_colored = FcFalse;
  FcCharSet* characters = nullptr;
  FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
  FcPatternGetBool(font, FC_COLOR, 0, &is_colored);
  FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
  return is_outline && !is_colored && characters != nullptr && FcCharSetHasChar(characters, character);
}

std::vector<char> read_font(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::vector<char> bytes(std::max<std::streamoff>(file.tellg(), 0));
  if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) bytes.clear();
  return bytes;
}

}  // namespace

Fonts::Fonts(float pixel_size) : pixel_size_(pixel_size) {
  for (char32_t character = ' '; character <= '~'; ++character) request(character);
  request(U'°');
}

void Fonts::request(std::string_view text) {
  for (const char *next = text.data(), *end = next + text.size(); next < end;) {
    unsigned character = 0;
    next += std::max(ImTextCharFromUtf8(&character, next, end), 1);
    if (character > '~') request(static_cast<char32_t>(character));
  }
}

void Fonts::request(char32_t character) {
  const bool is_showable = character >= ' ' && character <= IM_UNICODE_CODEPOINT_MAX;
  if (is_showable && requested_.insert(character).second) pending_.push_back(character);
}

void Fonts::update(ImFontAtlas& atlas) {
  if (pending_.empty()) return;
  find_faces();
  pending_.clear();
  while (!build(atlas) && !faces_.empty()) faces_.pop_back();  // A damaged font is among the newest.
  ++version_;
}

void Fonts::find_faces() {
  const FontSet fonts = system_fonts();
  if (!fonts) return;
  FcPattern** const end = fonts->fonts + fonts->nfont;
  for (const char32_t character : pending_) {
    FcPattern** const font =
        std::find_if(fonts->fonts, end, [&](FcPattern* one) { return has_outline_of(one, character); });
    FcChar8* name = nullptr;
    if (font == end || FcPatternGetString(*font, FC_FILE, 0, &name) != FcResultMatch) continue;
    const std::string file = reinterpret_cast<const char*>(name);
    int index = 0;
    FcPatternGetInteger(*font, FC_INDEX, 0, &index);

    auto face = std::find_if(faces_.begin(), faces_.end(),
                             [&](const Face& one) { return one.file == file && one.index == index; });
    if (face == faces_.end()) face = faces_.insert(face, {file, index, read_font(file), {0}});
    face->ranges.insert(face->ranges.end() - 1, 2, static_cast<ImWchar>(character));
  }
}

bool Fonts::build(ImFontAtlas& atlas) {
  atlas.Clear();
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
  for (Face& face : faces_) {
    if (face.bytes.empty()) continue;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = face.index;
    config.MergeMode = !atlas.Fonts.empty();
    atlas.AddFontFromMemoryTTF(face.bytes.data(), static_cast<int>(face.bytes.size()), pixel_size_, &config,
                               face.ranges.data());
  }
  if (atlas.Fonts.empty()) atlas.AddFontDefault();
  return atlas.Build();
}

}  // namespace sinew
