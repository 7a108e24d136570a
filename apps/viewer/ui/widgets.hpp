// Widgets for text that comes from files: it may be in any script, and hold `%` or `##`.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "sinew/core/function_ref.hpp"
#include "viewer/picture.hpp"

namespace sinew::widgets {

/// `count` times the height of the font, in pixels.
inline float em(float count) { return count * ImGui::GetFontSize(); }

void text(std::string_view content);
void wrapped_text(std::string_view content);
/// Dim, and wrapped.
void note(std::string_view content);
/// Shown while the mouse is over the last item.
void tooltip(std::string_view content);

/// A line of a list, with a dim `detail` at its right end. True when it is clicked.
bool row(int id, std::string_view name, bool is_selected, std::string_view detail = {});
/// Calls `show` for those of `count` rows that are in sight.
void rows(int count, FunctionRef<void(int)> show);
/// A drop-down list that shows `current`. Gives the index that was picked in this frame, or -1.
int pick(const char* label, std::string_view current, int count, FunctionRef<std::string(int)> name_of);
/// True when Enter is pressed in it.
bool text_field(const char* label, const char* hint, std::string& content);
/// Keeps the value in range even when it is typed.
bool slider(const char* label, float& value, float low, float high, const char* format = "%.2f");

/// Shows `content` in a window that fills `place`.
void pane(const char* name, PixelRect place, FunctionRef<void()> content);

}  // namespace sinew::widgets
