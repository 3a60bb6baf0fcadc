#include "ui/widgets/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "core/base/text.h"

namespace ks::ui {

void text(std::string_view words, ImU32 colour) {
  note_characters(words);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.begin(), words.empty() ? nullptr : words.end());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 colour) {
  paragraph_within(ImGui::GetContentRegionAvail().x, words, colour);
}

void paragraph_within(float width, std::string_view words, ImU32 colour) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  text(wrapped(words, width), colour);
  ImGui::PopTextWrapPos();
}

void heading(const Context& context, std::string_view words) {
  ImGui::PushFont(context.fonts.bold);
  text(words);
  ImGui::PopFont();
}

void text_at(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour, ImFont* font) {
  if (words.empty()) return;
  note_characters(words);
  if (font == nullptr) font = ImGui::GetFont();
  const ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, words.begin(), words.end());
  ImGui::GetWindowDrawList()->AddText(font, font->FontSize,
                                      rounded(position - vec(size.x * anchor.x, size.y * anchor.y)), colour,
                                      words.begin(), words.end());
}

void message_in(const Rect& area, std::string_view words, ImU32 colour) {
  const float wrap = std::clamp(area.width() - em(2), em(4), em(28));
  const std::string lines = wrapped(words, wrap);
  const ImVec2 size = ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap);
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, rounded(area.centre() - size * 0.5F), colour, lines.c_str(),
                                      nullptr, wrap);
}

float width_of(std::string_view words) {
  note_characters(words);
  return words.empty() ? 0 : ImGui::CalcTextSize(words.begin(), words.end()).x;
}

std::string wrapped(std::string_view words, float width) {
  note_characters(words);
  return broken_at_spaces(std::string(words), [&](std::string_view line) { return width_of(line) < width; });
}

std::string shortened(std::string words, float width) {
  if (width_of(words) <= width) return words;
  while (!words.empty() && width_of(words + "…") > width) {
    while (words.size() > 1 && (words.back() & 0xC0) == 0x80)
      words.pop_back();  // the rest of a UTF-8 character
    words.pop_back();
  }
  return words + "…";
}

std::string shortened_inside(std::string_view words, float width) {
  if (width_of(words) <= width) return std::string(words);
  const std::string start = shortened(std::string(words), width / 3);
  while (!words.empty() && ((words.front() & 0xC0) == 0x80 || width_of(start) + width_of(words) > width))
    words.remove_prefix(1);
  return start + std::string(words);
}

void usage_note(const Context& context, std::string_view words) {
  if (!context.is_figure && !context.interaction.projector) small_paragraph(context, words);
}

void small_paragraph(const Context& context, std::string_view words, ImU32 colour) {
  ImGui::PushFont(context.fonts.small_font);
  paragraph(words, colour);
  ImGui::PopFont();
}

void plot_title(const Context& context, std::string_view words, const std::string& remark) {
  ImGui::AlignTextToFramePadding();
  heading(context, words);
  if (remark.empty()) return;
  ImGui::SameLine();
  text(shortened(remark, ImGui::GetContentRegionAvail().x), colour::quiet_text);
}

std::string format_duration(double milliseconds) {
  if (milliseconds <= 0) return "0";
  const auto in = [](double value, std::string_view unit) {
    int decimals = 0;
    if (value < 99.95) decimals = value < 9.995 ? 2 : 1;
    return fmt::format("{:.{}f} {}", value, decimals, unit);
  };
  if (milliseconds < 0.9995) return in(milliseconds * 1000, "µs");
  return milliseconds < 999.5 ? in(milliseconds, "ms") : in(milliseconds / 1000, "s");
}

}  // namespace ks::ui
