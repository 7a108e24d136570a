#pragma once

#include <imgui_internal.h>

#include "states.hpp"
#include "viewer/shell.hpp"

namespace sinew::test {

/// Drives the panels with a mouse and keys, and no window.
class Panels : public testing::Test {
 protected:
  static constexpr PixelSize size{};

  Panels() { idle(); }

  void frame(Input input = {}) {
    input.cursor = cursor;
    shell.update(state, input, size);
  }
  void idle() {
    for (int count = 0; count < 3; ++count) frame();
  }
  void press(Key key, const std::vector<Key>& held = {}) {
    frame({.keys = {key}, .held = held});
    idle();
  }
  void click_at(Vec2 place) {
    cursor = place;
    frame({.seconds = 0.5F});
    frame({.buttons = {true}});
    idle();
  }
  void drag(Vec2 from, Vec2 to, const std::vector<Key>& held = {}) {
    cursor = from;
    frame({.seconds = 0.5F});
    for (const float share : {0.F, 0.5F, 1.F}) {
      cursor = lerp(from, to, share);
      frame({.held = held, .buttons = {true}});
    }
    idle();
  }
  /// In place of what is selected in a field, followed by Enter.
  void type(const std::u32string& text) {
    frame({.text = text});
    press(Key::enter);
  }
  /// Feels for an item of a pane with the mouse, and clicks it. A null name is the first of a row of numbers.
  void click(const char* pane, std::initializer_list<const char*> path) {
    const ImGuiWindow& window = *ImGui::FindWindowByName(pane);
    const int first = 0;
    ImGuiID id = window.ID;
    for (const char* name : path) id = name != nullptr ? ImHashStr(name, 0, id) : ImHashData(&first, sizeof first, id);
    for (int y = 10; y < window.Size.y; y += 16) {
      for (int x = 15; x < window.Size.x; x += 30) {
        cursor = {window.Pos.x + x, window.Pos.y + y};
        frame();
        if (GImGui->HoveredId == id) return click_at(cursor);
      }
    }
    FAIL() << "no " << *std::rbegin(path) << " in sight";
  }

  ViewerState state = mannequin_state();
  Shell shell{true};
  Vec2 cursor{-1, -1};
};

}  // namespace sinew::test
