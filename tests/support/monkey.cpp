#include "tests/support/monkey.h"

#include "core/op/sweep.h"
#include "core/tracking/contour_edits.h"
#include "io/source/open_source.h"
#include "tests/support/support.h"
#include "ui/model/chain_edits.h"
#include "ui/model/marking.h"

namespace ks::test {
namespace {

bool runs_a_kernel_file_on_the_gpu(const engine::Recipes& recipes) {
  return std::ranges::any_of(recipes, [](const engine::Recipe& recipe) {
    return recipe.parameters.operation().kernel_file && recipe.variant->backend.on_gpu;
  });
}

}  // namespace

ui::Action Monkey::next(const ui::Scene& scene) {
  if (scene.question) return below(4) == 0 ? ui::Answer::cancel : ui::Answer::discard;
  const int kind = below(100);
  if (kind < 3)
    return ui::OpenSample{below(2) == 0 ? scene.samples.size() - 1
                                        : static_cast<std::size_t>(below(scene.samples.size()))};
  if (kind < 4) return ui::StartLesson{static_cast<std::size_t>(below(scene.lessons.size()))};
  if (kind < 6) return ui::GoToStep{below(8) - 1};
  if (kind < 8) return below(3) == 0 ? Compare::variants : Compare::stop;
  if (kind < 20) return below(3) == 0 ? ui::Edit::redo : ui::Edit::undo;
  ui::Controls controls = scene.controls;
  if (kind < 30 && controls.shown().operation().learns_from != MarkSort::none && ui::can_mark(scene)) {
    edit_examples(controls, scene);
  } else if (kind < 55) {
    edit_chain(controls);
  } else if (kind < 75 && scene.is_clip() && scene.file) {
    edit_points(controls, scene.file->info);
  } else {
    edit_view(controls, scene);
  }
  return ui::SetControls{controls, below(3)};
}

void Monkey::edit_chain(ui::Controls& controls) {
  const std::span<const OperationRef> all = operations().all();
  Chain& chain = controls.document.chain;
  const OperationRef& operation = all[below(all.size())];
  const int kind = below(10);
  if (kind < 2) controls.select(operation);
  if (kind == 2 && chain.size() < 4 && ui::can_add_stage(controls, operation))
    ui::add_stage(controls, operation);
  if (kind == 3 && chain.size() > 1) ui::remove_stage(controls, below(chain.size()));
  if (kind == 4) ui::swap_stages(controls, below(chain.size()), below(chain.size()));
  if (kind == 5) controls.document.reference = {below(2) == 0 ? controls.shown_chain() : Chain{}};
  const std::vector<Field>& fields = controls.current().operation().fields;
  if (kind <= 5 || fields.empty()) return;
  const Field& field = fields[below(fields.size())];
  if (const std::vector<FieldValue> values = sweep_values(controls.current(), field); !values.empty())
    controls.current().set(field, values[below(std::min<std::size_t>(values.size(), 4))]);
}

void Monkey::edit_points(ui::Controls& controls, const SourceInfo& clip) {
  Contours& contours = controls.document.contours;
  const Point place{1.0 * below(clip.size.width), 1.0 * below(clip.size.height)};
  const int kind = contours.empty() ? 0 : below(5);
  if (kind == 0) {
    contours.push_back(
        {unused_name(contours, false), below(2) == 0, {place, place * 0.9, place * 0.5}, controls.frame});
    return;
  }
  const PointId id = id_of(contours, below(point_count(contours)));
  controls.view.selected_point = id;
  if (kind == 1) remove_point(contours, id);
  if (kind == 2) contours.erase(contours.begin() + id.contour);
  if (kind > 2) place_point(contours[id.contour], id.point, controls.frame, place);
}

void Monkey::edit_examples(ui::Controls& controls, const ui::Scene& scene) {
  const Size size = present(scene.shown).input.size();
  const Box box{below(size.width / 2 + 1), below(size.height / 2 + 1), size.width / 3 + 1,
                size.height / 3 + 1};
  const Point corner{1.0 * box.x, 1.0 * box.y};
  ui::edit_marks(scene, controls.document, [&](MarkedPicture& marks) {
    if (controls.shown().operation().learns_from == MarkSort::strokes) {
      marks.strokes.push_back({below(4), 3, {corner, corner * 1.5}});
    } else {
      (below(3) == 0 ? marks.mistakes : marks.objects).push_back(box);
    }
  });
}

void Monkey::edit_view(ui::Controls& controls, const ui::Scene& scene) {
  controls.frame = below(std::max(scene.frames(), 1));
  controls.playing = below(8) == 0;
  controls.variant = scene.variants.choices[below(scene.variants.choices.size())].name;
  if (controls.variant == "cpu-serial" && below(4) != 0) controls.variant.clear();
  controls.viewed_stage = below(4);
  controls.edited_stage = below(controls.document.chain.size());
  controls.view.layout = static_cast<Layout>(below(layout_names.size()));
  controls.view.side_panel = static_cast<SidePanel>(below(side_panel_names.size()));
  controls.view.reviews_reference = below(4) == 0;
  controls.view.plot_tab = static_cast<PlotTab>(below(plot_tab_names.size()));
  const std::vector<Field>& fields = controls.current().operation().fields;
  controls.view.swept_field = below(6) == 0 && !fields.empty() ? fields.front().name : "";
  if (below(6) == 0) controls.document.reading.levels = Levels{1.0 * below(50), 200};
}

void settle(app::Session& session, const std::function<void()>& step) {
  const Stopwatch patience;
  const ui::Scene& scene = session.scene();
  do {
    if (patience.milliseconds() > 600'000) throw std::runtime_error("the session hangs");
    session.apply(ui::Answer::cancel);
    session.apply(Compare::stop);
    session.apply(ui::Request::cancel_export);
    ui::Controls controls = scene.controls;
    controls.playing = controls.repeat = false;
    // Otherwise it stays, since a new one would make any result afresh.
    if (controls.tracking()) controls.variant.clear();
    session.apply(ui::SetControls{controls});
    step();
  } while (!session.settled() || scene.controls.playing);
}

bool expect_fresh_result(const ui::Scene& scene, const std::function<Buffer()>& shown) {
  if (!scene.shown || !scene.shown->problem.empty()) return false;
  const ui::Controls& controls = scene.controls;
  const Document& document = controls.document;
  const std::unique_ptr<FrameSource> source = io::open_source(controls.input, document.reading);
  const engine::Recipes recipes = engine::recipes_for(
      controls.shown_chain(), engine::choose_variant(controls.shown(), scene.variants.active),
      document.convert_to_grey);
  engine::Runner runner(0);
  EXPECT_EQ(scene.shown->frame, controls.frame);
  // Some lessons' kernels race on purpose, and so give another picture each time on a real GPU.
  if (const auto& report = scene.kernel.check.report;
      report && report->has(workbench::Severity::error) && runs_a_kernel_file_on_the_gpu(recipes))
    return false;
  if (!controls.tracking()) {
    const engine::Computed fresh = engine::compute_frame(runner, recipes, *source, controls.frame);
    const Layer expected = layer_of(runner.on_host(fresh.result), {}, controls.view.glyphs_from_blocks);
    EXPECT_TRUE(same_values(runner.on_host(shown()), expected.values)) << describe(controls.shown_chain());
  } else if (scene.is_clip()) {
    const Tracks fresh = engine::ClipTracker().track(
        runner, *source, {recipes, document.contours, document.frames_to_track(scene.frames())});
    EXPECT_TRUE(scene.tracking.tracks.frames == fresh.frames) << describe(controls.shown_chain());
  }
  return true;
}

}  // namespace ks::test
