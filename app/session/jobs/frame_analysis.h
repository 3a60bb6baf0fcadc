#pragma once

#include "app/session/reference.h"
#include "ui/model/scene.h"

namespace ks::app {

// Which parts of a study are looked at. With none, nothing leaves the GPU.
struct StudyWishes {
  ReadyRival rival{};
  InputView input_view = InputView::picture;
  bool mismatch = false;
  bool inspection = false;
  bool glyphs_from_blocks = false;

  bool operator==(const StudyWishes&) const = default;
};

// `frame_for` loads the same frame as that recipe wants it.
ui::Study study_of(Runner& runner, const Recipe& recipe, const Computed& computed, const StudyWishes& wishes,
                   const std::function<Buffer(const Recipe&)>& frame_for);

}  // namespace ks::app
