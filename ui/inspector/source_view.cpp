#include "ui/inspector/source_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "ui/inspector/parts.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

struct Token {
  std::size_t length;
  ImU32 colour;
};

// Mixes a hue with the text colour, so that it is readable in either theme.
ImU32 tinted(Rgb hue) {
  return mixed(packed(hue), colour::text, 0.3);
}

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '#';
}

ImU32 word_colour(std::string_view word) {
  constexpr std::string_view keywords =
      " auto bool break class const constexpr continue double else enum explicit false float for if inline"
      " int namespace nullptr override private public reinterpret_cast return sizeof static static_cast"
      " struct template true unsigned using void while ";
  // The prefixes of the words that make the code parallel.
  static constexpr auto parallel =
      std::to_array<std::string_view>({"__", "atomic", "launch", "thread_", "block_in_grid", "blockDim",
                                       "gridDim", "for_each_band", "for_each_row", "HWY_", "KS_HOST_DEVICE"});
  if (std::ranges::any_of(parallel, [&](std::string_view start) { return word.starts_with(start); }))
    return tinted(okabe_ito::orange);
  if (word.front() == '#' || keywords.find(fmt::format(" {} ", word)) != std::string_view::npos)
    return tinted(okabe_ito::sky_blue);
  return std::isdigit(static_cast<unsigned char>(word.front())) != 0 ? tinted(okabe_ito::purple)
                                                                     : colour::text;
}

Token first_token(std::string_view line) {
  if (line.starts_with("//")) return {line.size(), tinted(okabe_ito::green)};
  if (line.front() == '"')
    return {std::min(line.find('"', 1), line.size() - 1) + 1, tinted(okabe_ito::purple)};
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(line, is_in_word) - line.begin());
  return length > 0 ? Token{length, word_colour(line.substr(0, length))} : Token{1, colour::text};
}

// Draws one line of code, and returns its width.
float draw_line(ImVec2 start, std::string_view line) {
  float x = 0;
  while (!line.empty()) {
    const Token token = first_token(line);
    text_at(start + vec(x, 0), {0, 0}, line.substr(0, token.length), token.colour);
    x += width_of(line.substr(0, token.length));
    line.remove_prefix(token.length);
  }
  return x;
}

float line_height() {
  return em(1.25F);
}

void draw_text(std::string_view source) {
  const float gutter = em(3);
  const float height = line_height();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 size{};
  for (int number = 1; !source.empty(); ++number, size.y += height) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    const float top = corner.y + size.y;
    if (top + height < list.GetClipRectMin().y || top > list.GetClipRectMax().y) continue;
    text_at({corner.x + gutter - em(1), top}, {1, 0}, std::to_string(number), colour::quiet_text);
    size.x = std::max(size.x, gutter + draw_line({corner.x + gutter, top}, line));
  }
  ImGui::Dummy(size);
}

}  // namespace

float source_width(const Context& context) {
  constexpr std::size_t longest_line = 110;  // as .clang-format has it
  ImGui::PushFont(context.fonts.code);
  const float code = width_of(std::string(longest_line, ' '));
  ImGui::PopFont();
  return code + em(6.5F);
}

void draw_source(const Context& context, const VariantNotes& notes, int& file, std::string_view kernel) {
  if (notes.sources.empty()) return;
  if (file < 0 || file >= std::ssize(notes.sources)) file = 0;
  for (int i = 0; i < std::ssize(notes.sources); ++i) {
    if (i > 0) ImGui::SameLine();
    if (tab(context, std::string(notes.sources[i].path).c_str(), i == file,
            "The file as it was when this program was built"))
      file = i;
  }
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::stage);
  // The child window is named after the file, so that each file keeps its own scroll position.
  if (imgui::begin_padded_child(std::string(notes.sources[file].path).append(" text").c_str(), {},
                                ImGuiWindowFlags_HorizontalScrollbar)) {
    const std::string_view source = notes.sources[file].text;
    const std::size_t start =
        kernel.empty() ? std::string_view::npos : source.find(std::string(" ").append(kernel).append("("));
    if (ImGui::IsWindowAppearing() && start != std::string_view::npos)
      ImGui::SetScrollY(static_cast<float>(std::ranges::count(source.substr(0, start), '\n') - 2) *
                        line_height());
    ImGui::PushFont(context.fonts.code);
    draw_text(source);
    ImGui::PopFont();
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace ks::ui
