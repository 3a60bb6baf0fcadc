#include "ui/widgets/theme.h"

#include <array>
#include <cmath>
#include <initializer_list>

#include "ui/shell/embedded.h"

namespace ks::ui {
namespace {

ImFont* add_font(std::string_view data, float size, const ImWchar* ranges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  // ImGui's signature lacks the const; it only reads a font that it does not own.
  void* bytes = const_cast<char*>(data.data());  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes, static_cast<int>(data.size()), std::round(size),
                                                    &config, ranges);
}

void set_colours(ImGuiStyle& style, bool light) {
  style.Colors[ImGuiCol_WindowBg].x = light ? 1 : 0;  // is_light_theme reads this
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(colour::text, {ImGuiCol_Text});
  paint(colour::quiet_text, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(colour::popup, {ImGuiCol_PopupBg});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
  paint(colour::line, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(colour::control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(colour::control_hovered,
        {ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  paint(colour::accent_fill,
        {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
  paint(colour::accent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  paint(IM_COL32(0, 0, 0, 150), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Fonts apply_theme(float scale, bool light) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  ImGui::GetIO().Fonts->Clear();
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {7, 4};
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = 4;
  style.ScrollbarSize = 10;
  style.DisabledAlpha = 0.45F;
  style.ScaleAllSizes(scale);
  set_colours(style, light);

  // Latin, Greek and Cyrillic for names and comments; dashes, quotes, indices, arrows and mathematics.
  static constexpr std::array<ImWchar, 15> wide{0x20,   0x17F,  0x391,  0x3CE,  0x400,
                                                0x45F,  0x2013, 0x2026, 0x2070, 0x208E,
                                                0x2190, 0x2193, 0x2200, 0x2265, 0};
  const Fonts fonts{.regular = add_font(embedded::regular_font(), 16 * scale, wide.data()),
                    .bold = add_font(embedded::bold_font(), 16 * scale, wide.data()),
                    .small_font = add_font(embedded::regular_font(), 14 * scale, wide.data()),
                    .code = add_font(embedded::code_font(), 16 * scale, wide.data())};
  ImGui::GetIO().FontDefault = fonts.regular;
  return fonts;
}

}  // namespace ks::ui
