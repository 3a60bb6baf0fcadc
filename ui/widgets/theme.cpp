#include "ui/widgets/theme.h"

#include <initializer_list>

namespace ks::ui {
namespace {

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

void apply_theme(float scale, bool light) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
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
}

}  // namespace ks::ui
