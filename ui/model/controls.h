#pragma once

#include <algorithm>

#include "core/document/preferences.h"
#include "core/document/workspace.h"

namespace ks::ui {

// All that the user sets.
struct Controls : Workspace {
  std::vector<Parameters> remembered{};  // so that each operation keeps its own while another is chosen
  Preferences preferences{};
  bool playing = false;
  bool loop = true;
  bool repeat = false;  // run again and again, to fill the timing graph
  bool timings_paused = false;

  // The parameters of the stage that is being edited.
  const Parameters& current() const { return document.chain.at(edited_stage).parameters; }
  Parameters& current() { return document.chain.at(edited_stage).parameters; }
  // The stage whose result is shown. It is switched on.
  std::size_t shown_stage() const;
  const Parameters& shown() const { return document.chain.at(shown_stage()).parameters; }
  // The stages that it takes to compute the shown one.
  Chain shown_chain() const { return enabled_stages(document.chain, shown_stage()); }
  bool tracking() const { return shown().operation().tracks_points; }

  Parameters& remembered_for(const OperationRef& operation);
  // Makes the edited stage one of that operation.
  void select(const OperationRef& wanted);
  // Makes that operation the end of the chain, and shows it. Stages that give a picture stay before it.
  void end_with(const OperationRef& wanted);
  // Mends what points at a stage, a point or a frame that is gone.
  void keep_within(int frames);
  bool operator==(const Controls&) const = default;
};

}  // namespace ks::ui
