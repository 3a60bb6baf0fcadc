#include "ui/editor/editor_keys.h"

#include "ui/editor/text_commands.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui::code {
namespace {

bool struck(int key) {
  return imgui::key_pressed(key, /*repeats=*/true);
}

bool struck_with_ctrl(int key) {
  return ImGui::GetIO().KeyCtrl && struck(key);
}

Stride stride_held() {
  return ImGui::GetIO().KeyCtrl ? Stride::word : Stride::character;
}

// The selection, or else the cursor's line.
Span copy_to_clipboard(const TextBuffer& buffer) {
  const Span span = buffer.selection().empty() ? whole_line(buffer, buffer.line_of(buffer.cursor()))
                                               : buffer.selection().span();
  if (span.end > span.begin) ImGui::SetClipboardText(std::string(buffer.part(span)).c_str());
  return span;
}

void paste_from_clipboard(TextBuffer& buffer) {
  if (const char* text = ImGui::GetClipboardText()) paste(buffer, text);
}

void turn_page(TextBuffer& buffer, Page& page, int direction) {
  const int rows = direction * std::max(page.rows_in_view() - 1, 1);
  buffer.move_by_rows(rows, ImGui::GetIO().KeyShift);
  page.scroll_to(page.scroll + static_cast<float>(rows) * page.cell.y);
}

bool handle_moves(TextBuffer& buffer, Page& page) {
  const bool extend = ImGui::GetIO().KeyShift;
  if (struck(GLFW_KEY_LEFT)) {
    move_left(buffer, stride_held(), extend);
  } else if (struck(GLFW_KEY_RIGHT)) {
    move_right(buffer, stride_held(), extend);
  } else if (struck(GLFW_KEY_UP) || struck(GLFW_KEY_DOWN)) {
    buffer.move_by_rows(struck(GLFW_KEY_UP) ? -1 : 1, extend);
  } else if (struck(GLFW_KEY_PAGE_UP) || struck(GLFW_KEY_PAGE_DOWN)) {
    turn_page(buffer, page, struck(GLFW_KEY_PAGE_UP) ? -1 : 1);
  } else if (struck_with_ctrl(GLFW_KEY_HOME) || struck_with_ctrl(GLFW_KEY_END)) {
    buffer.move_to(struck(GLFW_KEY_HOME) ? 0 : buffer.text().size(), extend);
  } else if (struck(GLFW_KEY_HOME)) {
    move_home(buffer, extend);
  } else if (struck(GLFW_KEY_END)) {
    move_to_line_end(buffer, extend);
  } else {
    return false;
  }
  return true;
}

bool handle_edits(TextBuffer& buffer) {
  const ImGuiIO& io = ImGui::GetIO();
  if (struck(GLFW_KEY_BACKSPACE)) {
    erase_left(buffer, stride_held());
  } else if (struck(GLFW_KEY_DELETE)) {
    erase_right(buffer, stride_held());
  } else if (!io.KeyCtrl && (struck(GLFW_KEY_ENTER) || struck(GLFW_KEY_KP_ENTER))) {
    break_line(buffer);
  } else if (!io.KeyCtrl && struck(GLFW_KEY_TAB)) {
    io.KeyShift ? unindent(buffer) : indent(buffer);
  } else if (struck_with_ctrl(GLFW_KEY_SLASH) || struck_with_ctrl(GLFW_KEY_KP_DIVIDE)) {
    toggle_comment(buffer);
  } else if (struck_with_ctrl(GLFW_KEY_X)) {
    buffer.replace(copy_to_clipboard(buffer), "");
  } else if (struck_with_ctrl(GLFW_KEY_V) || (io.KeyShift && struck(GLFW_KEY_INSERT))) {
    paste_from_clipboard(buffer);
  } else if (struck_with_ctrl(GLFW_KEY_Z) || struck_with_ctrl(GLFW_KEY_Y)) {
    io.KeyShift || struck(GLFW_KEY_Y) ? buffer.redo() : buffer.undo();
  } else {
    return false;
  }
  return true;
}

bool handle_characters(TextBuffer& buffer) {
  const ImVector<ImWchar>& characters = ImGui::GetIO().InputQueueCharacters;
  for (const ImWchar character : characters) {
    if (character >= ' ' && character != 0x7F) type(buffer, imgui::utf8_of(character));
  }
  return !characters.empty();
}

}  // namespace

// InputQueue ends a frame's events at a key that types nothing, and after a run of characters. So within a
// frame, keys come first.
bool handle_keys(TextBuffer& buffer, Page& page) {
  bool used = false;
  if (!ImGui::GetIO().KeyAlt) {
    if (struck_with_ctrl(GLFW_KEY_A)) buffer.select({0, buffer.text().size()});
    if (struck_with_ctrl(GLFW_KEY_C) || struck_with_ctrl(GLFW_KEY_INSERT)) copy_to_clipboard(buffer);
    used = handle_moves(buffer, page) || handle_edits(buffer);
  }
  return handle_characters(buffer) || used;
}

}  // namespace ks::ui::code
