#pragma once

#include <algorithm>

#include "core/document/preferences.h"
#include "core/document/workspace.h"
#include "workbench/model/report.h"

namespace ks::ui {

// All that the user sets.
struct Controls : Workspace {
  std::vector<Parameters> remembered{};  // each operation's values, kept while another is chosen
  std::vector<Parameters> showcased{};   // values that the window chose, which are no work of the user's
  Preferences preferences{};
  bool shows_start_page = false;
  bool playing = false;
  bool loop = true;
  bool repeat = false;  // run again and again, to fill the timing graph
  bool timings_paused = false;
  std::optional<workbench::ThreadId> followed_thread{};  // that writes no pixel, so no pin can stand for it

  // The parameters of the stage that is being edited.
  const Parameters& current() const { return document.chain.at(edited_stage).parameters; }
  Parameters& current() { return document.chain.at(edited_stage).parameters; }
  // The stage whose result is shown. It is switched on.
  std::size_t shown_stage() const;
  const Parameters& shown() const { return document.chain.at(shown_stage()).parameters; }
  // The enabled stages up to and including the shown stage.
  Chain shown_chain() const { return enabled_stages(document.chain, shown_stage()); }
  bool edits_kernel() const { return current().operation().kernel_file != nullptr; }
  bool follows_warp() const { return edits_kernel() && (view.pinned_pixel || followed_thread); }
  bool tracking() const { return shown().operation().tracks_points; }

  Parameters& remembered_for(const OperationRef& operation);
  // Gives an operation values that show on a picture of that size, unless the user has set any.
  void showcase(const OperationRef& operation, Size picture);
  // Changes the edited stage's operation to `wanted`.
  void select(const OperationRef& wanted);
  // Makes that operation the end of the chain, and shows it. Stages that give a picture stay before it.
  void end_with(const OperationRef& wanted);
  // Corrects any setting that refers to a stage, a point or a frame that no longer exists.
  void keep_within(int frames);
  bool operator==(const Controls&) const = default;
};

}  // namespace ks::ui
