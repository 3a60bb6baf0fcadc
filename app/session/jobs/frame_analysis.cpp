#include "app/session/jobs/frame_analysis.h"

#include "core/base/error.h"
#include "core/inspect/gradients.h"
#include "core/paint/painter.h"

namespace ks::app {
namespace {

Layer on_host(Runner& runner, const Computed& computed, bool glyphs_from_blocks) {
  Layer layer = layer_of(computed.result, computed.input.shape().size(), glyphs_from_blocks);
  layer.values = runner.on_host(layer.values);
  return layer;
}

std::shared_ptr<const ui::Inspection> inspect(Runner& runner, const Recipe& recipe,
                                              const Computed& computed) {
  ui::Inspection inspection{recipe.parameters, runner.on_host(computed.input)};
  inspection.survey = survey_of(recipe.parameters, inspection.input);
  if (const auto* map = std::get_if<LabelMap>(&computed.result.presentation)) {
    inspection.labels = runner.on_host(computed.result.outputs.front());
    inspection.codes = code_histogram(*map, inspection.labels);
  }
  return std::make_shared<const ui::Inspection>(std::move(inspection));
}

// Descriptors are compared whichever glyphs are drawn, since they are the result.
void compare_with_rival(ui::Study& study, Runner& runner, const Computed& computed, const StudyWishes& wishes,
                        const std::function<Buffer(const Recipe&)>& frame_for) {
  const Layer result = on_host(runner, computed, true);
  const ReadyRival& rival = wishes.rival;
  if (!rival.file) {
    const Computed pinned = ChainRunner().compute(runner, rival.recipes, frame_for(rival.recipes.front()));
    study.reference = on_host(runner, pinned, wishes.glyphs_from_blocks);
    study.mismatch = mismatch_between(result, on_host(runner, pinned, true));
    return;
  }
  const Layer reference = as_layer_like(rival.file->values, result);
  const bool as_painted = is_pixels(reference.presentation) && !is_pixels(result.presentation);
  study.mismatch = mismatch_between(
      as_painted ? layer_of(paint(runner.on_host(computed.result), result.size)) : result, reference);
  study.reference = reference;
}

}  // namespace

ui::Study study_of(Runner& runner, const Recipe& recipe, const Computed& computed, const StudyWishes& wishes,
                   const std::function<Buffer(const Recipe&)>& frame_for) {
  ui::Study study;
  if (computed.result.outputs.empty()) return study;
  if (wishes.inspection) study.inspection = inspect(runner, recipe, computed);
  if (wishes.rival) {
    try {
      compare_with_rival(study, runner, computed, wishes, frame_for);
      study.reference_label = wishes.rival.label;
    } catch (const Error& error) {
      study.mismatch = {.problem = wishes.rival.label + ": " + error.what()};
    }
  } else if (wishes.mismatch) {
    study.mismatch =
        mismatch_between(on_host(runner, computed, true), layer_of(runner.on_host(computed.input)));
  }
  if (wishes.input_view != InputView::picture &&
      std::holds_alternative<GlyphField>(computed.result.presentation)) {
    const bool magnitude = wishes.input_view == InputView::magnitude;
    study.reference =
        layer_of((magnitude ? gradient_magnitudes : gradient_directions)(runner.on_host(computed.input)));
    study.reference_label = magnitude ? "gradient magnitude" : "gradient direction";
  }
  return study;
}

}  // namespace ks::app
