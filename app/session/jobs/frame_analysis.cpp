#include "app/session/jobs/frame_analysis.h"

#include "core/base/error.h"

namespace ks::app {
namespace {

Layer on_host(engine::Runner& runner, const engine::Computed& computed, bool glyphs_from_blocks) {
  Layer layer = layer_of(computed.result, computed.input.shape().size(), glyphs_from_blocks);
  layer.values = runner.on_host(layer.values);
  return layer;
}

std::shared_ptr<const ui::Inspection> inspect(engine::Runner& runner, const engine::Recipe& recipe,
                                              const engine::Computed& computed) {
  ui::Inspection inspection{recipe.parameters, runner.on_host(computed.input)};
  inspection.survey = survey_of(recipe.parameters, inspection.input);
  return std::make_shared<const ui::Inspection>(std::move(inspection));
}

// Descriptors are compared whichever glyphs are drawn, since they are the result.
void compare_with_reference(ui::FrameAnalysis& analysis, engine::Runner& runner,
                            const engine::Computed& computed, const AnalysisRequest& wanted,
                            const std::function<Buffer(const engine::Recipe&)>& frame_for) {
  const Layer result = on_host(runner, computed, true);
  const ResolvedReference& resolved = wanted.reference;
  if (!resolved.file) {
    const engine::Computed pinned =
        engine::compute_chain(runner, resolved.recipes, frame_for(resolved.recipes.front()));
    analysis.reference = on_host(runner, pinned, wanted.glyphs_from_blocks);
    analysis.mismatch = mismatch_between(result, on_host(runner, pinned, true));
    return;
  }
  const Layer reference = as_layer_like(resolved.file->values, result);
  const bool as_painted = reference.kind->is_picture() && !result.kind->is_picture();
  analysis.mismatch = mismatch_between(
      as_painted ? layer_of(result.kind->paint(runner.on_host(computed.result), result.size)) : result,
      reference);
  analysis.reference = reference;
}

}  // namespace

ui::FrameAnalysis analyse_frame(engine::Runner& runner, const engine::Recipe& recipe,
                                const engine::Computed& computed, const AnalysisRequest& wanted,
                                const std::function<Buffer(const engine::Recipe&)>& frame_for) {
  ui::FrameAnalysis analysis;
  if (computed.result.outputs.empty()) return analysis;
  const Kind::Download download = [&](const Buffer& buffer) { return runner.on_host(buffer); };
  computed.result.kind->summarise(computed.result, download, wanted.inspection || wanted.details,
                                  analysis.summary);
  if (wanted.inspection) analysis.inspection = inspect(runner, recipe, computed);
  if (wanted.reference) {
    try {
      compare_with_reference(analysis, runner, computed, wanted, frame_for);
      analysis.reference_label = wanted.reference.label;
    } catch (const Error& error) {
      analysis.mismatch = {.problem = wanted.reference.label + ": " + error.what()};
    }
  } else if (wanted.mismatch) {
    analysis.mismatch =
        mismatch_between(on_host(runner, computed, true), layer_of(runner.on_host(computed.input)));
  }
  if (const auto derived = computed.result.kind->derived_input(computed.input, download, wanted.input_view)) {
    analysis.reference = layer_of(derived->picture);
    analysis.reference_label = derived->label;
    analysis.reference_is_derived = true;
  }
  return analysis;
}

}  // namespace ks::app
