// How the session keeps its jobs in step with the controls.

#include "app/session/session.h"

#include "core/base/error.h"
#include "engine/run/variants.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

template <class Bundled>
std::vector<std::string> titles_of(std::span<const Bundled> all,
                                   std::string_view Bundled::* title = &Bundled::title) {
  std::vector<std::string> titles;
  titles.reserve(all.size());
  for (const Bundled& each : all) titles.emplace_back(each.*title);
  return titles;
}

}  // namespace

Session::Session(Display& display, int threads, std::function<void()> wake, const UserFolders& folders)
    : display_(display),
      queue_(std::move(wake)),
      editor_(engine::built_in_registry()),
      preferences_(folders, editor_.controls().preferences),
      autosave_(queue_, prompts_, editor_, folders.state),
      gpu_watch_(queue_),
      input_job_(queue_, prompts_, editor_, input_),
      reference_watch_(queue_, prompts_, input_),
      opener_(queue_, prompts_, editor_, input_, autosave_,
              [this](const OpenedFiles& files) { take_in(files); }),
      lessons_(queue_, prompts_, editor_, opener_, autosave_,
               [this](const LessonStep& step) { begin_step(step); }),
      live_(queue_, prompts_, input_, opener_, folders.state),
      clipboard_(queue_, prompts_, opener_, folders.state),
      thumbnails_(queue_),
      training_(queue_, editor_, threads),
      evaluation_(queue_, threads),
      tracking_(queue_, prompts_, threads,
                [this](const engine::Recipe& recipe, int frame, Timing timing) {
                  timing.disturbed = scene_.controls.playing;
                  log_run(recipe, synced_source_->info().size, frame, std::move(timing));
                }),
      review_(queue_, prompts_, threads),
      sweep_(queue_, prompts_, threads),
      drafts_(queue_, prompts_, editor_),
      kernel_(queue_, threads),
      comparison_(queue_, prompts_, threads),
      export_(queue_, prompts_, threads),
      preview_(queue_, prompts_, display, threads, std::bind_front(&Session::log_preview, this)),
      scene_{.operations = editor_.operations(),
             .controls = editor_.controls(),
             .edits = editor_.state(),
             .saving = autosave_.state(),
             .file = input_.shown(),
             .camera = live_.state(),
             .opening = opener_.opening(),
             .lesson = lessons_.lesson(),
             .variants = variants_,
             .shown = preview_.shown(),
             .preview = preview_.state(),
             .tracking = tracking_.state(),
             .review = review_.state(),
             .sweep = sweep_.state(),
             .training = training_.state(),
             .evaluation = evaluation_.state(),
             .draft = drafts_.state(),
             .kernel = kernel_.state(),
             .comparison = comparison_.comparison(),
             .block_sweep = comparison_.block_sweep(),
             .runs = run_log_.runs(),
             .exporting = export_.state(),
             .notice = prompts_.notice(),
             .question = prompts_.question(),
             .machine = gpu_watch_.machine(),
             .thumbnails = thumbnails_.state(),
             .assets = io::assets_folder(),
             .samples = titles_of(io::samples()),
             .sample_files = titles_of(io::samples(), &io::Sample::file),
             .lessons = titles_of(io::bundled_lessons()),
             .kernels = titles_of(io::bundled_kernels()),
             .kernel_twins = titles_of(io::bundled_kernels(), &io::Bundled::twin),
             .exercises = titles_of(io::bundled_exercises())} {
  choose_variant();
}

VariantRef Session::choose_variant() {
  const ui::Controls& controls = scene_.controls;
  VariantRef chosen = engine::fastest_variant(controls.shown(), gpu_watch_.cuda_started());
  variants_.choices.clear();
  for (const VariantRef& variant : engine::variants_for(controls.shown())) {
    std::string reason = "CUDA is still starting";
    if (variant->only_if_asked) {
      reason = kernel_.state().why_no_gpu.value_or(reason);
    } else if (gpu_watch_.cuda_started() || !variant->backend.on_gpu) {
      reason = variant->unavailable_reason();
    }
    variants_.choices.push_back({variant->name, reason, variant});
    if (variant->name == controls.variant && reason.empty()) chosen = variant;
  }
  variants_.active = chosen->name;
  return chosen;
}

void Session::sync_source() {
  const bool recrops = input_.file() && input_.file()->reading.crop != scene_.controls.document.reading.crop;
  input_.sync(scene_.controls.document.reading);
  if (recrops) preview_.clear();
  if (std::exchange(synced_source_, input_.source()) == input_.source()) return;
  // The camera has come or gone.
  if (std::exchange(was_live_, input_.is_live()) != input_.is_live()) preview_.clear();
  if (!synced_source_) return;
  tracking_.set_clip(synced_source_->clone());
  review_.set_clip(synced_source_->clone());
  sweep_.set_source(synced_source_->clone());
  kernel_.set_source(synced_source_->clone());
  comparison_.forget_blocks();
}

void Session::sync(bool again) {
  prompts_.reporting_errors([this] { sync_source(); });
  input_job_.sync();
  reference_watch_.sync(scene_.controls.document.reference.file);
  editor_.sync(input_.frames());
  if (scene_.file) drafts_.sync(scene_.file->info.size);
  training_.sync();
  evaluation_.sync(scene_);
  autosave_.sync(input_.file().has_value(), lessons_.shows_step());
  try {
    request_work(again);
  } catch (const Error& error) {
    show_only_input(error.what());
  }
  const bool is_showing = scene_.preview.computing || scene_.controls.playing || scene_.draft.compiling;
  kernel_.sync(scene_.controls, scene_.operations, !is_showing || scene_.controls.repeat || scene_.camera);
}

void Session::request_work(bool again) {
  const VariantRef variant = choose_variant();
  if (!synced_source_) return;
  const ui::Controls& controls = scene_.controls;
  const Document& document = controls.document;
  const ViewSettings& view = controls.view;
  const engine::Recipes recipes =
      engine::recipes_for(controls.shown_chain(), variant, document.convert_to_grey, controls.cuda_block);
  const ResolvedReference reference =
      resolve_reference(document.reference, input_.reference(document.reference.file), recipes.back());

  AnalysisRequest wanted{.glyphs_from_blocks = view.glyphs_from_blocks};
  if (!controls.tracking()) {
    wanted = {reference,
              view.input_view,
              view.layout == Layout::difference,
              view.side_panel == SidePanel::inspector,
              view.glyphs_from_blocks,
              view.score_level && controls.shown().operation().learns_from == MarkSort::boxes};
  } else if (scene_.is_clip()) {
    tracking_.sync({recipes, document.contours, document.frames_to_track(scene_.frames())}, reference);
    const bool of_reference = scene_.reviews_reference();
    const bool whole = !scene_.tracking.running && !scene_.tracking.failed;
    review_.sync({tracking_.edition(), of_reference}, whole ? &scene_.reviewed() : nullptr, controls,
                 of_reference && !reference.recipes.empty() ? reference.recipes : recipes);
  }
  sweep_.sync(controls, variant);
  comparison_.sync(recipes.back());
  preview_.allow_repeats(!controls.playing && !controls.repeat && !controls.timings_paused &&
                         !scene_.camera && !scene_.comparison.running && !scene_.sweep.running);
  preview_.request({synced_source_, frame_to_show(), recipes, wanted}, frame_to_preload(), again);
}

void Session::show_only_input(const std::string& problem) {
  // Each job that request_work syncs would go on describing the chain as it was.
  tracking_.forget();
  review_.forget();
  sweep_.forget();
  comparison_.forget_blocks();
  if (!synced_source_) return;
  // Any operation that can run will do.
  const Parameters first = enabled_stages(scene_.controls.document.chain).front().parameters;
  const Parameters stand_in =
      engine::variants_for(first).empty() ? Parameters(scene_.operations.all().front()) : first;
  preview_.request_input_only(
      {synced_source_, frame_to_show(), {{stand_in, engine::fastest_variant(stand_in, false)}}, {}},
      frame_to_preload(), problem);
}

int Session::frame_to_show() const {
  return scene_.camera && input_.is_live() ? static_cast<int>(scene_.camera->frame) : scene_.controls.frame;
}

std::optional<int> Session::frame_to_preload() const {
  return scene_.controls.playing ? Playback::next_frame(scene_.controls, scene_.frames()) : std::nullopt;
}

bool Session::update() {
  bool changed = queue_.deliver();
  ui::Controls& controls = editor_.controls();
  if (const std::optional<bool> shown = preview_.show_newest(input_.source())) {
    if (!*shown) controls.playing = false;
    gpu_watch_.read_memory_use();
  }

  if (gpu_watch_.notice_loss()) {
    prompts_.tell({"The CPU takes over. " + scene_.machine.why_no_gpu});
    changed = true;
  }

  const bool computing = scene_.preview.computing;
  changed |= live_.update(!computing && !scene_.preview.stopped);
  if (scene_.file) {
    const std::vector<std::vector<TrackedPoint>>& tracked = scene_.tracking.tracks.frames;
    const bool awaits_tracks = controls.tracking() && scene_.tracking.running && !tracked.empty() &&
                               controls.frame + 1 >= std::ssize(tracked);
    changed |=
        playback_.advance(controls, scene_.file->info, !computing && !awaits_tracks, Playback::Clock::now());
  }
  const bool worked = scene_.shown && scene_.shown->problem.empty();
  const bool again = controls.repeat && !controls.playing && !controls.tracking() && !computing && worked;
  if (changed || again) sync(again);
  return changed;
}

void Session::log_run(const engine::Recipe& recipe, Size size, int frame, Timing timing) {
  comparison_.note_other_work();
  timing.disturbed |= scene_.comparison.running;
  if (!scene_.controls.timings_paused) run_log_.add(recipe, size, frame, std::move(timing));
}

void Session::log_preview(const engine::Recipe& recipe, Size size, int frame, Timing timing) {
  const Operation& operation = recipe.parameters.operation();
  if (!operation.tracks_points) {
    timing.disturbed = scene_.tracking.running;
    log_run(recipe, size, frame, std::move(timing));
  } else if (!scene_.controls.timings_paused) {
    run_log_.set_display_time(operation.name, frame, timing.display, scene_.tracking.tracks.frames.size());
  }
}

std::optional<double> Session::seconds_until_update() const {
  if (scene_.camera) return 1;  // a camera that falls silent sends no news
  return playback_.seconds_until_due(Playback::Clock::now());
}

bool Session::await_preview(std::chrono::microseconds patience) {
  return scene_.preview.computing && queue_.wait_for(patience);
}

bool Session::settled() const {
  const bool tracked = !scene_.controls.tracking() || (!scene_.tracking.running && !scene_.review.measuring &&
                                                       !scene_.review.matching && !scene_.review.slicing);
  // A camera's next frame is always on its way.
  const bool shown =
      scene_.camera ? input_.is_live() && scene_.shown && !scene_.camera->is_saving
                    : !scene_.preview.computing &&
                          (!preview_.awaits_times() || scene_.controls.playing || scene_.controls.repeat);
  return gpu_watch_.cuda_started() && shown && scene_.opening.empty() && tracked &&
         !scene_.training.progress && !scene_.evaluation.progress && !scene_.sweep.running &&
         !scene_.exporting && !lessons_.is_saving() && !clipboard_.is_copying() && !input_job_.running() &&
         !scene_.draft.compiling && (!scene_.kernel.busy() || scene_.controls.playing);
}

}  // namespace ks::app
