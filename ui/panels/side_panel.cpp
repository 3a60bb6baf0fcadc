// The inspector and the schedule: which place and which variant they are about.
#include <fmt/core.h>

#include "core/base/error.h"
#include "ui/inspector/code_histograms.h"
#include "ui/inspector/explanation_view.h"
#include "ui/inspector/schedule_view.h"
#include "ui/inspector/source_view.h"
#include "ui/panels/panels.h"
#include "ui/results/result_view.h"
#include "ui/tracking/tracking.h"

namespace ks::ui {
namespace {

std::optional<Explanation> explanation_of(const Context& context) {
  const Inspection* inspection =
      context.scene.shown ? context.scene.shown->analysis.inspection.get() : nullptr;
  if (inspection == nullptr) return std::nullopt;
  const Point pixel = probed_pixel(context);
  const int channel = std::min(context.interaction.channel, inspection->input.shape().channels - 1);
  return explain(inspection->parameters, inspection->input, inspection->survey,
                 {static_cast<int>(pixel.x), static_cast<int>(pixel.y), channel});
}

void draw_inspector(Context& context) {
  if (context.controls.tracking()) {
    draw_match(context);
    return;
  }
  if (const auto result = shown_view(context);
      result && result->draw_inspector(context, probed_pixel(context)))
    return;
  const std::optional<Explanation> explanation = explanation_of(context);
  if (!explanation) {
    if (!context.scene.preview.computing)
      message_in(remaining_area(),
                 "This operation has no arithmetic to show. Choose another, or look at another stage.");
    return;
  }
  usage_note(context, context.view.pinned_pixel ? "Pinned. The arrow keys move it, and Esc lets go."
                                                : "Point at the picture, or click to pin a place.");
  if (const std::optional<int> channel = draw_explanation(context, *explanation))
    context.interaction.channel = *channel;
  context.mark("explanation");
}

// The variant that the user asked for, even if another runs in its place.
const VariantChoice* studied_variant(const Context& context) {
  const std::vector<VariantChoice>& all = context.scene.variants.choices;
  auto found = std::ranges::find(all, context.scene.controls.variant, &VariantChoice::name);
  if (found == all.end()) found = std::ranges::find(all, context.scene.variants.active, &VariantChoice::name);
  return found != all.end() ? &*found : nullptr;
}

Schedule schedule_of(const Context& context, const VariantChoice& choice) {
  const Scene& scene = context.scene;
  if (!scene.shown || scene.shown->parameters != scene.controls.shown()) return {};
  if (scene.shown->variant == choice.variant)
    return scene.controls.tracking() ? scene.tracking.schedule : scene.shown->schedule;
  try {
    return planned_schedule(*choice.variant, scene.shown->parameters, scene.shown->input,
                            scene.controls.cuda_block);
  } catch (const Error&) {
    return {};  // the block does not suit, and a run would say why
  }
}

void draw_variant_schedule(Context& context) {
  const Scene& scene = context.scene;
  const VariantChoice* choice = studied_variant(context);
  if (choice == nullptr) return;
  std::vector<std::string_view> names;
  names.reserve(scene.variants.choices.size());
  for (const VariantChoice& each : scene.variants.choices) names.push_back(each.name);
  int chosen = static_cast<int>(choice - scene.variants.choices.data());
  if (chooser(context, "studied", "Variant", chosen, names,
              "One that cannot run here still shows its text and its source"))
    context.controls.variant = names[chosen];

  const ScheduleRequest request = draw_schedule(
      context,
      {choice->name, choice->variant->notes ? choice->variant->notes(scene.controls.shown()) : VariantNotes{},
       schedule_of(context, *choice), choice->variant->takes_block(), context.controls.cuda_block,
       choice->unavailable_reason, scene.block_sweep.trials, scene.block_sweep.running,
       scene.machine.gpu_name},
      context.interaction.schedule);
  if (request.block) context.controls.cuda_block = *request.block;
  if (request.sweep) context.actions.emplace_back(Request::sweep_blocks);
}

}  // namespace

Point probed_pixel(const Context& context) {
  const Size picture = context.view.viewport.picture;
  const Point middle{std::floor(context.view.viewport.centre.x), std::floor(context.view.viewport.centre.y)};
  // The inspector stays with the last place, so that the cursor can go to it. A schedule's block must be in
  // view.
  const std::optional<Point>& pointed = context.view.side_panel == SidePanel::inspector
                                            ? context.interaction.last_hovered
                                            : context.interaction.hovered;
  return clamped_to(context.view.pinned_pixel.value_or(pointed.value_or(middle)),
                    {std::max(picture.width, 1), std::max(picture.height, 1)});
}

void draw_side_panel(Context& context) {
  context.view.side_panel == SidePanel::inspector ? draw_inspector(context) : draw_variant_schedule(context);
}

void draw_source_panel(Context& context) {
  const VariantChoice* choice = studied_variant(context);
  if (choice == nullptr || !choice->variant->notes) return;
  const Schedule schedule = schedule_of(context, *choice);
  draw_source(context, choice->variant->notes(context.scene.controls.shown()),
              context.interaction.schedule.source_file,
              schedule.launches.empty() ? "" : schedule.launches.front().kernel);
}

void draw_side_overlay(const Context& context, const Pane& pane, bool is_input) {
  const PictureCanvas canvas = canvas_on(context, pane);
  const ViewSettings& view = context.view;
  if (const VariantChoice* choice = studied_variant(context);
      choice != nullptr && view.side_panel == SidePanel::schedule && is_input) {
    const Point pixel = probed_pixel(context);
    overlay_schedule(canvas, schedule_of(context, *choice), context.interaction.schedule.pass,
                     view.viewport.picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }
  if (view.side_panel != SidePanel::inspector) return;
  if (const std::optional<Explanation> explanation = is_input ? explanation_of(context) : std::nullopt)
    overlay_explanation(canvas, *explanation);
  if (const auto result = shown_view(context)) result->draw_marks(context, canvas);
}

}  // namespace ks::ui
