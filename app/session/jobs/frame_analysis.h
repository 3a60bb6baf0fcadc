#pragma once

#include "app/session/reference.h"
#include "ui/model/scene.h"

namespace ks::app {

// Which parts of a FrameAnalysis the window needs. With none, nothing leaves the GPU.
struct AnalysisRequest {
  ResolvedReference reference{};
  InputView input_view = InputView::picture;
  bool mismatch = false;
  bool inspection = false;
  bool glyphs_from_blocks = false;
  bool details = false;  // the large parts of the summary, which an inspection has anyway

  bool operator==(const AnalysisRequest&) const = default;
};

// Works out the wanted parts of the analysis. `frame_for` loads the current frame as a given recipe needs it.
ui::FrameAnalysis analyse_frame(engine::Runner& runner, const engine::Recipe& recipe,
                                const engine::Computed& computed, const AnalysisRequest& wanted,
                                const std::function<Buffer(const engine::Recipe&)>& frame_for);

}  // namespace ks::app
