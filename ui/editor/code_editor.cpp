#include "ui/editor/code_editor.h"

#include <fmt/core.h>

#include "ui/editor/editor_keys.h"
#include "ui/editor/editor_mouse.h"
#include "ui/editor/find_bar.h"
#include "ui/editor/moving_marks.h"
#include "ui/editor/page_view.h"
#include "ui/editor/scrollbar.h"
#include "ui/inspector/parts.h"
#include "ui/shell/imgui_version.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

struct CodeEditor::State {
  enum class Focus : unsigned char { elsewhere, text, find_bar };

  void follow_clicks(const Rect& area);
  void take_keyboard(const Context& context);
  void handle_find_keys();
  void draw_find_bar(const Context& context, const Rect& area);
  void catch_up_with_text();
  void scroll_as_asked();
  void draw_page(const Context& context, const Rect& area, const EditorMarks& given);

  code::TextBuffer buffer{};
  code::Page page{};
  code::MovingMarks moving_marks{};
  code::MouseSelection mouse{};
  code::FindBar find_bar{};

  std::size_t highlighted_revision = 0;
  std::vector<code::Syntax> syntax{};

  Focus focus = Focus::elsewhere;
  int last_frame = 0;
  bool wants_focus = false;
  bool wants_cursor_shown = false;
  std::optional<int> wanted_line{};
};

void CodeEditor::State::follow_clicks(const Rect& area) {
  const bool was_hidden = ImGui::GetFrameCount() - std::exchange(last_frame, ImGui::GetFrameCount()) > 1;
  if (was_hidden) focus = Focus::elsewhere;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    const ImVec2 at = ImGui::GetMousePos();
    const bool in_bar = find_bar.is_open() && at.y < area.min.y + find_bar.height();
    focus = in_bar ? Focus::find_bar : Focus::text;
    if (!area.contains(at) || !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                                      ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
      focus = Focus::elsewhere;
  }
  if (std::exchange(wants_focus, false)) {
    focus = Focus::text;
    imgui::leave_active_item();
  }
}

void CodeEditor::State::take_keyboard(const Context& context) {
  if (focus == Focus::elsewhere || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  imgui::want_text_input();
  // The program's shortcuts have had this frame's keys otherwise.
  if (!ImGui::GetIO().WantTextInput) return;
  Context changeable = context;
  handle_shortcuts_while_editing(changeable);
  handle_find_keys();
  if (focus == Focus::text && code::handle_keys(buffer, page)) wants_cursor_shown = true;
}

void CodeEditor::State::handle_find_keys() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyCtrl && (imgui::key_pressed(GLFW_KEY_F) || imgui::key_pressed(GLFW_KEY_H))) {
    find_bar.open(buffer, imgui::key_pressed(GLFW_KEY_H));
    focus = Focus::find_bar;
  } else if (imgui::key_pressed(GLFW_KEY_F3, /*repeats=*/true)) {
    find_bar.select_match(buffer, io.KeyShift);
    wanted_line = buffer.line_of(buffer.cursor());
    wants_cursor_shown = true;
  } else if (imgui::key_pressed(GLFW_KEY_ESCAPE)) {
    focus = find_bar.is_open() ? Focus::text : Focus::elsewhere;
    find_bar.close();
  }
}

void CodeEditor::State::draw_find_bar(const Context& context, const Rect& area) {
  const code::Selection before = buffer.selection();
  const std::size_t revision = buffer.revision();
  find_bar.draw(context, area, buffer);
  // After a click on a button that replaces, Ctrl+Z should undo that.
  const bool clicked_replace = buffer.revision() != revision && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (!find_bar.is_open() || clicked_replace) focus = Focus::text;
  if (buffer.selection() == before) return;
  wanted_line = buffer.line_of(buffer.cursor());
  wants_cursor_shown = true;
}

void CodeEditor::State::catch_up_with_text() {
  if (std::exchange(highlighted_revision, buffer.revision()) == buffer.revision()) return;
  moving_marks.follow(buffer);
  syntax = code::highlight(buffer.text());
}

void CodeEditor::State::scroll_as_asked() {
  if (const std::optional<int> line = std::exchange(wanted_line, std::nullopt))
    page.bring_into_view(std::clamp(*line, 0, buffer.line_count() - 1));
  if (std::exchange(wants_cursor_shown, false)) page.reveal(buffer.rows()[buffer.row_of(buffer.cursor())]);
  code::scroll_with_wheel(page);
}

void CodeEditor::State::draw_page(const Context& context, const Rect& area, const EditorMarks& given) {
  // Tab would otherwise go to a field of whichever window had the focus.
  if (focus == Focus::text && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::SetWindowFocus();
  catch_up_with_text();
  const EditorMarks marks = moving_marks.place(given, buffer);
  page.lay_out(context.fonts, area, marks, buffer);
  if (page.code.width() <= 0 || page.code.height() <= 0) return;
  scroll_as_asked();
  code::draw_scrollbar(page, marks);
  mouse.handle(buffer, page);
  context.mark("editor code", page.code);

  const code::PageView view{context.fonts,       page, buffer, syntax, marks, find_bar.matches(buffer),
                            focus == Focus::text};
  code::tint_lines(view);
  std::string help = code::draw_gutter(view);
  help += code::draw_code(view);
  if (!ImGui::IsItemActive()) tooltip(context, help);
}

CodeEditor::CodeEditor() : state_(std::make_unique<State>()) {}
CodeEditor::CodeEditor(CodeEditor&&) noexcept = default;
CodeEditor& CodeEditor::operator=(CodeEditor&&) noexcept = default;
CodeEditor::~CodeEditor() = default;

const std::string& CodeEditor::text() const {
  return state_->buffer.text();
}

void CodeEditor::open(std::string text) {
  state_->buffer.open(std::move(text));
  state_->moving_marks = {};
  state_->page = {};
  state_->wanted_line.reset();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): takes its text as `open` does
void CodeEditor::replace_text(std::string text) {
  state_->buffer.replace_text(text);
}

void CodeEditor::go_to_line(int line, bool take_focus) {
  code::TextBuffer& buffer = state_->buffer;
  line = std::clamp(line, 1, buffer.line_count()) - 1;
  state_->wanted_line = line;
  if (!take_focus) return;
  buffer.move_to(buffer.line_span(line).begin + code::indentation(buffer.line(line)).size());
  state_->wants_focus = state_->wants_cursor_shown = true;
}

bool CodeEditor::has_focus() const {
  return state_->focus != State::Focus::elsewhere && ImGui::GetFrameCount() - state_->last_frame <= 1;
}

bool CodeEditor::draw(const Context& context, const Rect& area, const EditorMarks& marks,
                      std::size_t max_bytes) {
  if (area.width() < 1 || area.height() < 1) return false;
  State& state = *state_;
  const std::size_t revision = state.buffer.revision();
  state.buffer.set_limit(max_bytes);
  context.mark("editor", area);
  state.follow_clicks(area);
  state.take_keyboard(context);

  Rect rest = area;
  if (state.find_bar.is_open()) state.draw_find_bar(context, rest.cut_top(state.find_bar.height()));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::stage);
  if (rest.height() >= 1) {
    panel("code", rest, {0, 0}, no_scrolling | ImGuiWindowFlags_NoNavInputs,
          [&] { state.draw_page(context, rest, marks); });
  }
  ImGui::PopStyleColor();

  if (state.buffer.take_refusal()) {
    context.interaction.flash =
        fmt::format("The text cannot be longer than {} bytes", grouped(static_cast<std::int64_t>(max_bytes)));
  }
  return state.buffer.revision() != revision;
}

}  // namespace ks::ui
