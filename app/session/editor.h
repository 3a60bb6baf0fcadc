#pragma once

#include "app/session/history.h"
#include "core/op/registry.h"
#include "ui/model/action.h"
#include "ui/model/scene.h"

namespace ks::app {

// Owns all that the user sets, the steps to undo, and the operations to choose from.
class Editor {
 public:
  explicit Editor(Registry operations);

  const Registry& operations() const { return operations_; }
  const ui::Controls& controls() const { return controls_; }
  const ui::EditState& state() const { return state_; }

  // Write access, for a change that needs no undo step or that follows `begin_step`.
  ui::Controls& controls() { return controls_; }
  void begin_step() { history_.record(controls_.document); }
  // `set` and `define` return whether the document has changed.
  bool set(const ui::SetControls& action);
  bool define(const OperationRef& operation);
  // Offers an operation by its name, and leaves the chain as it is.
  void add_operation(const OperationRef& operation) { operations_.add(operation); }
  // Like `define`, for an edit that is a step to undo already.
  void redefine(const OperationRef& operation);
  void undo_or_redo(ui::Edit edit);

  // Clears the undo and redo history.
  void forget_history() { history_ = {}; }
  // Records the file that holds the contours as they are now; empty if none does.
  void set_points_file(std::filesystem::path path) { state_.points_file = std::move(path); }
  void add_recent_file(const std::filesystem::path& file);
  // Keeps the controls valid and updates the undo state. Call after any change. `frames` is the length of the
  // open clip.
  void sync(int frames);

 private:
  Registry operations_;
  ui::Controls controls_;
  History history_;
  ui::EditState state_;
};

}  // namespace ks::app
