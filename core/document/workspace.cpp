#include "core/document/workspace.h"

#include <algorithm>

namespace ks {

std::string_view Workspace::tracker_warning() const {
  const auto is_robust = [](const Stage& stage) {
    return stage.enabled && stage.parameters.operation().tracks_points && !is_classic(stage.parameters);
  };
  const bool uses_robust = std::ranges::any_of(document.chain, is_robust) ||
                           std::ranges::any_of(document.reference.chain, is_robust);
  if (tracker_version == robust_tracker_version || document.contours.empty() || !uses_robust) return "";
  return "it was saved with another version of the robust tracker, so the tracks may differ from those seen "
         "then";
}

}  // namespace ks
