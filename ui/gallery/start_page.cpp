#include <fmt/core.h>

#include "ui/gallery/gallery.h"
#include "ui/menus/commands.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

struct Beginning {
  const char* title;
  const char* picture;  // in assets/start
  const char* promise;
  void (*begin)(Context&);
};

void begin_with_sample(Context& context, std::string_view title) {
  const std::vector<std::string>& all = context.scene.samples;
  context.actions.emplace_back(
      OpenSample{static_cast<std::size_t>(std::ranges::find(all, title) - all.begin()), true});
}

constexpr std::array<Beginning, 5> beginnings{{
    {"Explore a filter", "filter", "Move a slider, and follow one pixel through the arithmetic.",
     [](Context& context) { begin_with_sample(context, "Coffee"); }},
    {"Write a kernel", "kernel", "Type CUDA, and see its picture and its faults. It needs no GPU.",
     [](Context& context) { context.actions.emplace_back(CopyKernel{0}); }},
    {"Find objects", "detect", "Box two or three coins, and it learns to find the others.",
     [](Context& context) { begin_with_sample(context, "Coins"); }},
    {"Track a heart", "track", "Follow the wall through an echo, and check it by eye.",
     [](Context& context) { begin_with_sample(context, "Simulated heart"); }},
    {"Take a lesson", "lesson", "Short guided tours, from a blur to bank conflicts.",
     [](Context& /*context*/) { ImGui::OpenPopup("lessons"); }},
}};

void draw_beginning(Context& context, const Beginning& beginning, Rect card) {
  ImGui::SetCursorScreenPos(card.min);
  if (ImGui::InvisibleButton(beginning.title, card.size())) beginning.begin(context);
  context.mark(beginning.title);
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(card.min, card.max, hovered ? colour::accent_fill : colour::control, em(0.4F));
  card = card.inset(em(0.5F));
  constexpr int largest_side = 480;
  draw_thumbnail(
      context, {context.scene.assets / "start" / fmt::format("{}.jpg", beginning.picture), {}, largest_side},
      card.cut_top(card.width()), Framing::fill);
  card.cut_top(em(0.5F));
  text_at(card.cut_top(em(1.3F)).min, {0, 0}, beginning.title, colour::text, context.fonts.bold);
  ImGui::PushFont(context.fonts.small_font);
  text_at(card.min, {0, 0}, wrapped(beginning.promise, card.width()),
          hovered ? colour::text : colour::quiet_text);
  ImGui::PopFont();
}

void draw_other_ways(Context& context) {
  if (button(context, "Open a file…",
             "A picture, a clip, a folder, a kernel, a workspace or a lesson (Ctrl+O)"))
    shortcut("Open…").run(context);
  ImGui::SameLine();
  if (button(context, "Skip", "Go to the picture that is open (Esc)"))
    context.controls.shows_start_page = false;
  ImGui::SameLine(0, em(1));
  text("Or drop a file here, or paste a picture.", colour::quiet_text);
}

}  // namespace

void draw_start_page(Context& context) {
  const Rect page = remaining_area();
  constexpr auto count = static_cast<float>(beginnings.size());
  const float gap = em(0.7F);
  const float width =
      std::floor(std::min({(page.width() - gap * (count - 1)) / count, em(19), page.height() - em(14)}));
  const ImVec2 card{width, width + em(width < em(11) ? 5.8F : 4.4F)};
  const ImVec2 whole{count * (width + gap) - gap, card.y + em(6.5F)};
  Rect area{rounded(page.centre() - whole * 0.5F), rounded(page.centre() + whole * 0.5F)};

  ImGui::SetCursorScreenPos(area.cut_top(em(3)).min);
  ImGui::BeginGroup();
  heading(context, "See image kernels work");
  text("Where would you like to begin?", colour::quiet_text);
  ImGui::EndGroup();
  Rect cards = area.cut_top(card.y);
  for (const Beginning& beginning : beginnings) {
    draw_beginning(context, beginning, cards.cut_left(width));
    cards.cut_left(gap);
  }
  ImGui::SetCursorScreenPos(area.min + vec(0, em(1.2F)));
  draw_other_ways(context);
  const char* label = "Show at each start";
  ImGui::SetCursorScreenPos({area.max.x - width_of(label) - em(1.7F), area.min.y + em(1.35F)});
  checkbox(context, label, context.controls.preferences.show_start_page,
           "File > Start page shows it at any time");
  if (!ImGui::BeginPopup("lessons")) return;
  draw_menu_entries(context, lesson_entries(context));
  ImGui::EndPopup();
}

}  // namespace ks::ui
