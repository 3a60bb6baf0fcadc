#include "app/window/state_report.h"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "ui/window.h"

namespace ks::app {

StateReport::StateReport() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  if (const char* path = std::getenv("KERNELSCOPE_STATE_FILE")) path_ = path;
}

void StateReport::write(const Session& session, const ui::Interface& interface, bool resting) {
  if (path_.empty()) return;
  while (ui::Window::take_gl_error() != 0) ++gl_errors_;
  const ui::Scene& scene = session.scene();
  nlohmann::json state{{"frames_drawn", ++frames_drawn_},
                       {"gl_errors", gl_errors_},
                       {"settled", session.settled() && resting},
                       {"file", scene.file ? scene.file->path.filename().string() : ""},
                       {"op", scene.controls.current().operation().name},
                       {"flags", scene.controls.current().flags()},
                       {"variant", scene.shown ? scene.shown->variant : ""},
                       {"frame", scene.shown ? scene.shown->frame : -1},
                       {"problem", scene.shown ? scene.shown->problem : ""},
                       {"playing", scene.controls.playing},
                       {"display", scene.interop ? "interop" : "host copy"},
                       {"notice", scene.notice ? scene.notice->text : ""},
                       {"tracked_frames", scene.tracking.tracks.frames.size()},
                       {"runs", scene.runs.size()},
                       {"comparing", scene.comparison.running},
                       {"compared", scene.comparison.report ? scene.comparison.report->rows.size() : 0},
                       {"zoom", interface.zoom()},
                       {"probe", interface.probe()}};
  if (const std::optional<WallRings>& rings = scene.tracking.rings) {
    for (const Ring& ring : {rings->inner, rings->outer})
      state["rings"].push_back({ring.centre.x, ring.centre.y, ring.radius});
  }
  for (const auto& [name, place] : interface.landmarks())
    state["landmarks"][name] = {place.left, place.top, place.right, place.bottom};

  const std::filesystem::path unfinished = path_.string() + ".new";
  std::ofstream(unfinished) << state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::filesystem::rename(unfinished, path_);
}

}  // namespace ks::app
