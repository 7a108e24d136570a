// Widgets for text that comes from files: it may be in any script, and hold `%` or `##`.
#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

#include "sinew/core/function_ref.hpp"
#include "viewer/input.hpp"
#include "viewer/picture.hpp"

namespace sinew::widgets {

inline constexpr ImU32 error_color = IM_COL32(255, 125, 115, 255);

/// `count` times the height of the font, in pixels.
inline float em(float count) { return count * ImGui::GetFontSize(); }
/// For the marks of a ruler: the least of 1, 2 or 5 times a power of ten that is at least `least`.
float round_step(float least);

/// In this frame, whichever item has the keyboard.
inline bool is_pressed(Key key) { return ImGui::IsKeyPressed(static_cast<int>(key), false); }
inline bool is_enter_pressed() { return is_pressed(Key::enter) || is_pressed(Key::keypad_enter); }

void text(std::string_view content);
void wrapped_text(std::string_view content);
/// Dim, and wrapped.
void note(std::string_view content);
/// Shown while the mouse is over the last item.
void tooltip(std::string_view content);

/// On one line, cut off at `right`, and with no item of its own. Gives whether it fitted.
bool paint_text(ImVec2 corner, float right, ImGuiCol color, std::string_view content);
/// The little arrow of a branch, one line high.
void paint_fold(ImVec2 corner, bool is_open);

/// With a tooltip, if `help` is not empty.
bool button(const char* label, std::string_view help, bool is_enabled = true, float width = 0);
/// A button that is lit while `is_on`.
bool toggle(const char* label, bool is_on, std::string_view help = {});

/// A line of a list, with a dim `detail` at its right end. True when it is clicked.
bool row(int id, std::string_view name, bool is_selected, std::string_view detail = {});
/// Calls `show` for those of `count` rows that are in sight.
void rows(int count, FunctionRef<void(int)> show);
/// Scrolls the window, if need be, to show one of its rows. They are `pitch` apart, or else as rows() has them,
/// and the first `fixed_rows` stay at the top.
void scroll_to_row(std::ptrdiff_t index, float pitch = 0, int fixed_rows = 0);
/// A drop-down list that shows `current`. Gives the index that was picked in this frame, or -1.
int pick(const char* label, std::string_view current, int count, FunctionRef<std::string(int)> name_of);
/// True when Enter is pressed in it.
bool text_field(const char* label, const char* hint, std::string& content);
/// A text_field() as wide as the window, which Ctrl+F goes to.
bool search_field(std::string& content);
/// Keeps the value in range even when it is typed.
bool slider(const char* label, float& value, float low, float high, const char* format = "%.2f");
/// A field for each value, to drag at `speed` a pixel or to click and type in. They stay finite and in range.
bool numbers(const char* label, std::span<float> values, float speed, const char* format, float low = -1e9F,
             float high = 1e9F);

/// Shows `content` under a header that folds it away.
void section(const char* title, FunctionRef<void()> content);
/// Shows `content` in a window that fills `place`.
void pane(const char* name, PixelRect place, FunctionRef<void()> content);

/// Shows `content` in the middle of the screen while the popup of this title is open. A height of 0 fits it.
void dialog(const char* title, ImVec2 size, FunctionRef<void()> content);

}  // namespace sinew::widgets
