#include "app/session/editor.h"

#include <algorithm>

#include "platform/paths.h"

namespace ks::app {

Editor::Editor(Registry operations) : operations_(std::move(operations)) {
  controls_.document.chain = {{Parameters(operations_.all().front())}};
}

bool Editor::set(const ui::SetControls& action) {
  const Document& before = controls_.document;
  const bool changes = action.controls.document != before;
  if (changes) history_.record(before, action.gesture);
  if (action.controls.document.contours != before.contours) state_.points_file.clear();
  controls_ = action.controls;
  return changes;
}

bool Editor::define(const OperationRef& operation) {
  const Document before = controls_.document;
  redefine(operation);
  const bool changes = controls_.document != before;
  if (changes) history_.record(before);
  return changes;
}

// A pinned reference keeps the older operation, so that an edit can be compared with it.
void Editor::redefine(const OperationRef& operation) {
  operations_.add(operation);
  controls_.remembered_for(operation);  // lets go of the older operation's remembered values
  for (Stage& stage : controls_.document.chain) {
    if (stage.parameters.operation().name == operation->name)
      stage.parameters = stage.parameters.carried_over_to(operation);
  }
}

void Editor::undo_or_redo(ui::Edit edit) {
  Document& document = controls_.document;
  const Contours contours = document.contours;
  edit == ui::Edit::undo ? history_.undo(document) : history_.redo(document);
  if (document.contours != contours) state_.points_file.clear();
  // Registers the chain's operations again, so that after undoing an edit the name means the older operation.
  for (const Stage& stage : document.chain) operations_.add(stage.parameters.handle());
}

void Editor::add_recent_file(const std::filesystem::path& file) {
  std::vector<std::filesystem::path>& recent = controls_.preferences.recent_files;
  const std::filesystem::path whole = platform::normal(platform::absolute(file));
  std::erase(recent, whole);
  recent.insert(recent.begin(), whole);
  recent.resize(std::min(recent.size(), Preferences::most_recent_files));
}

void Editor::sync(int frames) {
  controls_.keep_within(frames);
  state_.can_undo = history_.can_undo();
  state_.can_redo = history_.can_redo();
}

}  // namespace ks::app
