// The session's side towards the workers and the display.
#include "app/session/session.h"

#include <algorithm>

#include "app/session/run_log.h"
#include "cpu/cpu.h"
#include "engine/run/variants.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

std::string describe_earlier(const engine::Recipes& recipes) {
  Chain earlier;
  for (const engine::Recipe& recipe : std::span(recipes).first(recipes.size() - 1))
    earlier.push_back({recipe.parameters});
  return describe(earlier);
}

}  // namespace

Session::Session(Display& display, int threads, std::function<void()> wake, UserFolders folders)
    : display_(display),
      queue_(std::move(wake)),
      keeper_(scene_, queue_, std::move(folders)),
      gpu_watch_(scene_, queue_),
      opening_(queue_),
      tracking_(scene_, queue_, threads,
                [this](const engine::Recipe& recipe, int frame, Timing timing) {
                  timing.disturbed = scene_.controls.playing;
                  log_run(scene_, recipe, source_->info().size, frame, timing);
                }),
      review_(scene_, queue_, threads),
      sweep_(scene_, queue_, threads),
      comparison_(scene_, queue_, threads),
      export_(scene_, queue_, threads),
      previewer_(threads, [this](Snapshot snapshot) {
        queue_.post([this, snapshot = std::move(snapshot)] { arrived_ = snapshot; });
      }) {
  for (const io::Sample& sample : io::samples()) scene_.samples.emplace_back(sample.title);
  for (const io::BundledLesson& lesson : io::bundled_lessons()) scene_.lessons.emplace_back(lesson.title);
  scene_.notes_on = engine::notes_on;
  scene_.cpu_name = cpu::model_name();
  choose_variant();
}

const Variant& Session::choose_variant() {
  const ui::Controls& controls = scene_.controls;
  const Variant* chosen = &engine::fastest_variant(controls.shown(), !scene_.gpu_name.empty());
  scene_.variants.clear();
  for (const Variant* variant : engine::variants_for(controls.shown())) {
    const std::string reason = gpu_watch_.cuda_started() || !runs_on_gpu(variant->name)
                                   ? engine::unavailable_reason(variant->name)
                                   : "CUDA is still starting";
    scene_.variants.push_back({std::string(variant->name), reason, variant});
    if (variant->name == controls.variant && reason.empty()) chosen = variant;
  }
  scene_.active_variant = chosen->name;
  return *chosen;
}

void Session::sync_controls(bool again) {
  reporting_errors([this] { sync_reading(); });
  scene_.controls.keep_within(scene_.frames());
  scene_.can_undo = history_.can_undo();
  scene_.can_redo = history_.can_redo();
  keeper_.sync();
  try {
    request_work(again);
    chain_problem_.clear();
  } catch (const Error& error) {
    // The input still shows, beside the reason why there is no output.
    chain_problem_ = error.what();
    const Parameters first = enabled_stages(scene_.controls.document.chain).front().parameters;
    request_preview({source_, scene_.controls.frame, {{first, &engine::fastest_variant(first, false)}}, {}},
                    false);
    if (scene_.shown) scene_.shown->problem = chain_problem_;
  }
}

void Session::request_work(bool again) {
  const Variant& variant = choose_variant();
  if (!source_) return;
  const ui::Controls& controls = scene_.controls;
  const Document& document = controls.document;
  const ViewSettings& view = controls.view;
  const engine::Recipes recipes =
      engine::recipes_for(controls.shown_chain(), variant, document.convert_to_grey, controls.cuda_block);
  const auto file = reference_files_.find(document.reference.file);
  const ResolvedReference reference = resolve_reference(
      document.reference, file == reference_files_.end() ? nullptr : file->second, recipes.back());

  AnalysisRequest wanted{.glyphs_from_blocks = view.glyphs_from_blocks};
  if (!controls.tracking()) {
    wanted = {reference, view.input_view, view.layout == Layout::difference,
              view.side_panel == SidePanel::inspector, view.glyphs_from_blocks};
  } else if (scene_.is_clip()) {
    tracking_.sync({recipes, document.contours, document.frames_to_track(scene_.frames())}, reference);
    review_.sync(tracking_.edition(),
                 scene_.reviews_reference() && !reference.recipes.empty() ? reference.recipes : recipes);
  }
  sweep_.sync(variant);
  comparison_.sync(recipes.back());
  request_preview({source_, controls.frame, recipes, wanted}, again || !chain_problem_.empty());
}

void Session::request_preview(const Preview& preview, bool again) {
  if (requested_ && preview == static_cast<const Preview&>(*requested_) && !again) return;
  const ui::Controls& controls = scene_.controls;
  requested_ = {preview, controls.playing ? Playback::next_frame(controls, scene_.frames()) : std::nullopt,
                requested_ ? requested_->number + 1 : 0};
  scene_.computing = true;
  previewer_.request(*requested_);
}

bool Session::update() {
  bool changed = queue_.deliver();
  if (const std::optional<Snapshot> snapshot = std::exchange(arrived_, std::nullopt)) show(*snapshot);
  ui::Controls& controls = scene_.controls;
  if (source_) {
    const std::vector<std::vector<TrackedPoint>>& tracked = scene_.tracking.tracks.frames;
    const bool awaits_tracks = controls.tracking() && scene_.tracking.running && !tracked.empty() &&
                               controls.frame + 1 >= std::ssize(tracked);
    changed |= playback_.advance(controls, source_->info(), !scene_.computing && !awaits_tracks,
                                 Playback::Clock::now());
  }
  const bool worked = scene_.shown && scene_.shown->problem.empty();
  const bool again =
      controls.repeat && !controls.playing && !controls.tracking() && !scene_.computing && worked;
  if (changed || again) sync_controls(again);
  return changed;
}

std::optional<double> Session::seconds_until_update() const {
  return playback_.seconds_until_due(Playback::Clock::now());
}

bool Session::await_preview(std::chrono::microseconds patience) {
  return scene_.computing && queue_.wait_for(patience);
}

bool Session::settled() const {
  const ui::TrackingState& tracking = scene_.tracking;
  const bool tracked =
      !scene_.controls.tracking() || (!tracking.running && !tracking.measuring && !tracking.matching);
  return gpu_watch_.cuda_started() && !scene_.computing && scene_.opening.empty() && tracked &&
         !scene_.sweep.running && !scene_.exporting;
}

void Session::show(const Snapshot& snapshot) {
  const PreviewRequest& request = snapshot.request;
  if (request.source != source_) return;
  if (requested_ && request.number == requested_->number) scene_.computing = false;
  try {
    if (!snapshot.input) throw Error(snapshot.problem);
    const Layer output =
        layer_of(snapshot.result, snapshot.input.shape().size(), request.wanted.glyphs_from_blocks);
    ui::Shown shown{.parameters = request.recipes.back().parameters,
                    .variant = std::string(request.recipes.back().variant->name),
                    .frame = request.frame,
                    .input = snapshot.input.shape(),
                    .earlier_stages = describe_earlier(request.recipes),
                    .problem = chain_problem_.empty() ? snapshot.problem : chain_problem_,
                    .kind = output.kind,
                    .glyphs_from_blocks = output.glyphs_from_blocks,
                    .histograms = snapshot.histograms,
                    .schedule = snapshot.schedule,
                    .analysis = snapshot.analysis};
    if (request.recipes.size() == 1 && snapshot.original &&
        snapshot.original.shape().size() == shown.input.size())
      shown.original = snapshot.original;
    const Display::Outcome outcome = display_.show(snapshot.input, output.values);
    if (shown.problem.empty()) shown.problem = outcome.why_no_output;
    scene_.shown = std::move(shown);
    scene_.interop = outcome.interop;
    scene_.why_no_interop = outcome.why_no_interop;
    if (snapshot.problem.empty()) log_display(scene_, snapshot, outcome.milliseconds);
    gpu_watch_.read_memory_use();
  } catch (const std::exception& error) {
    // An older picture would pass for this one.
    scene_.shown.reset();
    scene_.controls.playing = false;
    scene_.notice = {message_of(error)};
  }
  if (snapshot.out_of_gpu_memory) scene_.notice = {.text = snapshot.problem, .offers_cpu = true};
}

}  // namespace ks::app
