#include "viewer/ui/ui.hpp"

#include <cmath>
#include <utility>

namespace sinew {
namespace {

void map_ui_keys(ImGuiIO& io) {
  constexpr std::pair<ImGuiKey, Key> keys[] = {{ImGuiKey_Tab, Key::tab},
                                               {ImGuiKey_LeftArrow, Key::left},
                                               {ImGuiKey_RightArrow, Key::right},
                                               {ImGuiKey_UpArrow, Key::up},
                                               {ImGuiKey_DownArrow, Key::down},
                                               {ImGuiKey_PageUp, Key::page_up},
                                               {ImGuiKey_PageDown, Key::page_down},
                                               {ImGuiKey_Home, Key::home},
                                               {ImGuiKey_End, Key::end},
                                               {ImGuiKey_Insert, Key::insert},
                                               {ImGuiKey_Delete, Key::del},
                                               {ImGuiKey_Backspace, Key::backspace},
                                               {ImGuiKey_Space, Key::space},
                                               {ImGuiKey_Enter, Key::enter},
                                               {ImGuiKey_Escape, Key::escape},
                                               {ImGuiKey_KeyPadEnter, Key::keypad_enter},
                                               {ImGuiKey_A, Key::a},
                                               {ImGuiKey_C, Key::c},
                                               {ImGuiKey_V, Key::v},
                                               {ImGuiKey_X, Key::x},
                                               {ImGuiKey_Y, Key::y},
                                               {ImGuiKey_Z, Key::z}};
  for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = static_cast<int>(ours);
}

void set_ui_style(ImGuiStyle& style, float scale) {
  const auto color = [&style](std::initializer_list<ImGuiCol> parts, int red, int green, int blue) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(red, green, blue);
  };
  color({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, 33, 36, 42);
  color({ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg}, 21, 23, 27);
  color({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBgActive, ImGuiCol_FrameBgHovered}, 56, 63, 76);
  color({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive}, 72, 84, 104);
  color({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab}, 52, 104, 172);
  color({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, 240, 150, 60);
  color({ImGuiCol_Text}, 226, 229, 235);
  color({ImGuiCol_TextDisabled}, 146, 153, 166);
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.4F};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 3;
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 5};
  style.ScaleAllSizes(scale);
}

}  // namespace

Ui::Ui(float scale) : fonts_(std::round(15 * scale)), context_(ImGui::CreateContext(&atlas_)) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.UserData = &fonts_;
  io.ConfigDragClickToInputText = true;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  map_ui_keys(io);
  set_ui_style(ImGui::GetStyle(), scale);
}

Ui::~Ui() {
  ImGui::DestroyContext(context_);
  atlas_.Locked = false;  // It still is if an exception ended the frame.
}

void Ui::begin_frame(const Input& input, PixelSize size) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(size.width, size.height);
  io.DeltaTime = max(input.seconds, 1e-4F);
  io.MousePos = {input.cursor.x, input.cursor.y};
  std::copy(input.buttons.begin(), input.buttons.end(), io.MouseDown);
  io.MouseWheel = input.wheel;
  for (int code = 0; code < std::ssize(io.KeysDown); ++code) {
    const auto key = static_cast<Key>(code);
    const bool is_letter = key >= Key::a && key <= Key::z;  // Held by its place, but a shortcut by what it says.
    io.KeysDown[code] = input.was_pressed(key) || (input.is_held(key) && !is_letter);
  }
  io.KeyCtrl = input.control();
  io.KeyShift = input.shift();
  for (const char32_t character : input.text) {
    fonts_.request(character);
    io.AddInputCharacter(character);
  }
  if (!input.clipboard.empty()) ImGui::SetClipboardText(input.clipboard.c_str());
  fonts_.update(atlas_);
  ImGui::NewFrame();
  had_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Ui::end_frame() {
  ImGui::Render();
  draw_data_ = ImGui::GetDrawData();
}

Input Ui::input_for_view(Input input, PixelRect view) const {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) {
    input.turn = input.pan = {};
    input.wheel = 0;
    input.buttons = {};
    input.cursor = {-1e4F, -1e4F};
  }
  if (io.WantCaptureKeyboard || io.WantTextInput || had_popup_) input.keys = input.held = {};
  input.cursor -= Vec2{static_cast<float>(view.left), static_cast<float>(view.top)};
  return input;
}

void request_characters(std::string_view text) { static_cast<Fonts*>(ImGui::GetIO().UserData)->request(text); }

}  // namespace sinew
