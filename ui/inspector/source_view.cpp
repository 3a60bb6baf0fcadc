#include "ui/inspector/source_view.h"

#include <algorithm>
#include <array>

#include "ui/editor/characters.h"
#include "ui/editor/code_line.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

// The prefixes of our own words that make code parallel.
constexpr auto parallel_words = std::to_array<std::string_view>(
    {"launch", "thread_", "block_in_grid", "for_each_band", "for_each_row", "HWY_", "KS_HOST_DEVICE"});

void draw_text(const Fonts& fonts, std::string_view source) {
  const std::vector<code::Syntax> syntax = code::highlight(source, parallel_words);
  const float gutter = em(3);
  const ImVec2 cell = code::cell_size(fonts);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 size{};
  for (int number = 1; !source.empty(); ++number, size.y += cell.y) {
    const std::string_view line = source.substr(0, source.find('\n'));
    const std::span<const code::Syntax> line_syntax = std::span(syntax).last(source.size());
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    const float top = corner.y + size.y;
    if (top + cell.y < list.GetClipRectMin().y || top > list.GetClipRectMax().y) continue;
    text_at({corner.x + gutter - em(1), top + cell.y / 2}, {1, 0.5F}, std::to_string(number),
            colour::quiet_text, fonts.code);
    code::draw_code_line(fonts, {corner.x + gutter, top}, line, line_syntax);
    size.x = std::max(size.x, gutter + static_cast<float>(code::columns_in(line)) * cell.x);
  }
  ImGui::Dummy(size);
}

}  // namespace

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
                        code::cell_size(context.fonts).y);
    draw_text(context.fonts, source);
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace ks::ui
