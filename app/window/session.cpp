// The session's side towards the workers and the display. session_actions.cpp has the side towards the user.
#include "app/window/session.h"

#include <algorithm>
#include <ranges>

#include "app/engine/assets.h"
#include "app/engine/variants.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"

namespace ks::app {
namespace {

constexpr std::size_t most_runs_kept = 100'000;

Buffer output_to_show(const Result& result, bool glyphs_from_blocks) {
  if (result.outputs.empty()) return {};
  const bool cells = std::holds_alternative<GlyphField>(result.presentation) && !glyphs_from_blocks;
  return result.outputs.at(cells ? 1 : 0);
}

}  // namespace

Session::Session(Display& display, int threads, std::function<void()> wake)
    : display_(display),
      mailbox_(std::move(wake)),
      gpu_watch_(mailbox_),
      opening_(mailbox_),
      tracking_(scene_, mailbox_, threads,
                [this](const Recipe& recipe, int frame, Timing timing) {
                  timing.disturbed = scene_.controls.playing;
                  record(recipe, source_->info().size, frame, timing);
                }),
      comparison_(scene_, mailbox_, threads),
      previewer_(threads, [this](Snapshot snapshot) {
        mailbox_.post([this, snapshot = std::move(snapshot)] { arrived_ = snapshot; });
      }) {
  for (const Sample& sample : samples()) scene_.samples.emplace_back(sample.title);
  scene_.cpu_name = cpu::model_name();
  choose_recipe();
  gpu_watch_.start([](const Job::Progress&) { gpu::status(); },
                   [this](const std::string& /*failure*/) {
                     note_cuda_started();
                     request_work();
                   });
}

void Session::note_cuda_started() {
  cuda_started_ = true;
  scene_.gpu_name = gpu::status().name;
  scene_.why_no_gpu = gpu::status().why_not;
}

void Session::watch_gpu_memory() {
  const auto now = Playback::Clock::now();
  if (scene_.gpu_name.empty() || now - gpu_memory_seen_ < std::chrono::milliseconds(250)) return;
  gpu_memory_seen_ = now;
  gpu_watch_.start(
      [this](const Job::Progress& progress) {
        progress.post([this, use = gpu::memory_use()] {
          constexpr double megabyte = 1 << 20;
          scene_.gpu_used_megabytes = static_cast<double>(use.used) / megabyte;
          scene_.gpu_total_megabytes = static_cast<double>(use.total) / megabyte;
        });
      },
      [](const std::string& /*failure*/) {});  // a GPU that fails is reported by the previews
}

Recipe Session::choose_recipe() {
  const ui::Controls& controls = scene_.controls;
  const Variant* chosen = &fastest_variant(controls.current(), !scene_.gpu_name.empty());
  scene_.variants.clear();
  for (const Variant* variant : variants_for(controls.current())) {
    const std::string reason =
        cuda_started_ || !runs_on_gpu(variant->name) ? why_not(variant->name) : "CUDA is still starting";
    scene_.variants.push_back({std::string(variant->name), reason});
    if (variant->name == controls.variant && reason.empty()) chosen = variant;
  }
  scene_.active_variant = chosen->name;
  return {controls.current(), chosen, controls.convert_to_grey};
}

void Session::request_work(bool again) {
  const Recipe recipe = choose_recipe();
  if (!source_) return;
  const ui::Controls& controls = scene_.controls;
  if (controls.tracking()) tracking_.follow(recipe);

  const bool same = requested_ && requested_->source == source_ && requested_->frame == controls.frame &&
                    requested_->recipe == recipe && glyphs_from_blocks_ == controls.glyphs_from_blocks;
  if (same && !again) return;
  glyphs_from_blocks_ = controls.glyphs_from_blocks;
  requested_ = {source_, controls.frame, recipe,
                controls.playing ? Playback::next_frame(controls, scene_.frames()) : std::nullopt,
                requested_ ? requested_->number + 1 : 0};
  scene_.computing = true;
  previewer_.request(*requested_);
}

bool Session::update() {
  bool changed = mailbox_.deliver();
  if (const std::optional<Snapshot> snapshot = std::exchange(arrived_, std::nullopt)) show(*snapshot);
  if (!source_) return changed;

  ui::Controls& controls = scene_.controls;
  const bool awaits_tracks = controls.tracking() && scene_.tracking.running &&
                             controls.frame + 1 >= std::ssize(scene_.tracking.tracks.frames);
  if (playback_.advance(controls, source_->info(), !scene_.computing && !awaits_tracks,
                        Playback::Clock::now())) {
    request_work();
    changed = true;
  }
  const bool worked = scene_.shown && scene_.shown->problem.empty();
  if (controls.repeat && !controls.playing && !controls.tracking() && !scene_.computing && worked)
    request_work(true);
  return changed;
}

std::optional<double> Session::seconds_until_update() const {
  return playback_.seconds_until_due(Playback::Clock::now());
}

bool Session::await_preview(std::chrono::microseconds patience) {
  return scene_.computing && mailbox_.wait_for(patience);
}

bool Session::settled() const {
  const bool tracked = !scene_.controls.tracking() || !scene_.tracking.running ||
                       scene_.controls.frame < std::ssize(scene_.tracking.tracks.frames);
  return cuda_started_ && !scene_.computing && scene_.opening.empty() && tracked;
}

void Session::show(const Snapshot& snapshot) {
  const PreviewRequest& request = snapshot.request;
  if (request.source != source_) return;
  if (requested_ && request.number == requested_->number) scene_.computing = false;
  try {
    if (!snapshot.input) throw Error(snapshot.problem);
    ui::Shown shown{.operation = &request.recipe.parameters.operation(),
                    .variant = std::string(request.recipe.variant->name),
                    .frame = request.frame,
                    .input = snapshot.input.shape(),
                    .problem = snapshot.problem,
                    .presentation = snapshot.result.presentation,
                    .glyphs_from_blocks = glyphs_from_blocks_,
                    .histograms = snapshot.histograms};
    const Display::Outcome outcome =
        display_.show(snapshot.input, output_to_show(snapshot.result, glyphs_from_blocks_));
    if (shown.problem.empty()) shown.problem = outcome.why_no_output;
    scene_.shown = std::move(shown);
    scene_.interop = outcome.interop;
    scene_.why_no_interop = outcome.why_no_interop;
    if (snapshot.problem.empty()) record_display(snapshot, outcome.milliseconds);
    watch_gpu_memory();
  } catch (const std::exception& error) {
    // An older picture would pass for this one.
    scene_.shown.reset();
    scene_.controls.playing = false;
    scene_.notice = {message_of(error)};
  }
}

void Session::record_display(const Snapshot& snapshot, double milliseconds) {
  const Recipe& recipe = snapshot.request.recipe;
  if (!recipe.parameters.operation().tracks_points) {
    Timing timing = snapshot.timing;
    timing.display = milliseconds;
    timing.disturbed = scene_.tracking.running;
    record(recipe, snapshot.input.shape().size(), snapshot.request.frame, timing);
    return;
  }
  // The tracking job has timed this frame, all but its display.
  if (scene_.controls.timings_paused) return;
  for (TimedRun& run :
       scene_.runs | std::views::reverse | std::views::take(scene_.tracking.tracks.frames.size())) {
    if (run.frame == snapshot.request.frame && run.operation == recipe.variant->operation)
      run.timing.display = milliseconds;
  }
}

void Session::record(const Recipe& recipe, Size size, int frame, Timing timing) {
  scene_.comparison.disturbed |= scene_.comparison.running;
  if (scene_.controls.timings_paused) return;
  std::vector<TimedRun>& runs = scene_.runs;
  if (runs.size() == most_runs_kept) runs.erase(runs.begin(), runs.begin() + most_runs_kept / 10);
  timing.disturbed |= scene_.comparison.running;
  runs.push_back({timing, std::string(recipe.variant->operation), std::string(recipe.variant->name),
                  recipe.flags(), size, frame});
}

}  // namespace ks::app
