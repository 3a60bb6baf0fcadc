// The session's side towards the workers and the display.
#include "app/session/session.h"

#include <algorithm>

#include "app/session/run_log.h"
#include "cpu/cpu.h"
#include "engine/run/variants.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

std::string describe_earlier(const Recipes& recipes) {
  Chain earlier;
  for (const Recipe& recipe : std::span(recipes).first(recipes.size() - 1))
    earlier.push_back({recipe.parameters});
  return describe(earlier);
}

}  // namespace

Session::Session(Display& display, int threads, std::function<void()> wake, UserFolders folders)
    : display_(display),
      mailbox_(std::move(wake)),
      keeper_(scene_, mailbox_, std::move(folders)),
      gpu_watch_(scene_, mailbox_),
      opening_(mailbox_),
      tracking_(scene_, mailbox_, threads,
                [this](const Recipe& recipe, int frame, Timing timing) {
                  timing.disturbed = scene_.controls.playing;
                  log_run(scene_, recipe, source_->info().size, frame, timing);
                }),
      review_(scene_, mailbox_, threads),
      sweep_(scene_, mailbox_, threads),
      comparison_(scene_, mailbox_, threads),
      export_(scene_, mailbox_, threads),
      previewer_(threads, [this](Snapshot snapshot) {
        mailbox_.post([this, snapshot = std::move(snapshot)] { arrived_ = snapshot; });
      }) {
  for (const Sample& sample : samples()) scene_.samples.emplace_back(sample.title);
  for (const BundledLesson& lesson : bundled_lessons()) scene_.lessons.emplace_back(lesson.title);
  scene_.notes_on = notes_on;
  scene_.cpu_name = cpu::model_name();
  choose_variant();
}

const Variant& Session::choose_variant() {
  const ui::Controls& controls = scene_.controls;
  const Variant* chosen = &fastest_variant(controls.shown(), !scene_.gpu_name.empty());
  scene_.variants.clear();
  for (const Variant* variant : variants_for(controls.shown())) {
    const std::string reason = gpu_watch_.cuda_started() || !runs_on_gpu(variant->name)
                                   ? why_not(variant->name)
                                   : "CUDA is still starting";
    scene_.variants.push_back({std::string(variant->name), reason, variant});
    if (variant->name == controls.variant && reason.empty()) chosen = variant;
  }
  scene_.active_variant = chosen->name;
  return *chosen;
}

void Session::follow_controls(bool again) {
  reporting_errors([this] { follow_reading(); });
  scene_.controls.keep_within(scene_.frames());
  scene_.can_undo = history_.can_undo();
  scene_.can_redo = history_.can_redo();
  keeper_.follow();
  try {
    request_work(again);
    chain_problem_.clear();
  } catch (const Error& error) {
    // The input still shows, beside the reason why there is no output.
    chain_problem_ = error.what();
    const Parameters first = enabled_stages(scene_.controls.document.chain).front().parameters;
    request_preview({source_, scene_.controls.frame, {{first, &fastest_variant(first, false)}}, {}}, false);
    if (scene_.shown) scene_.shown->problem = chain_problem_;
  }
}

void Session::request_work(bool again) {
  const Variant& variant = choose_variant();
  if (!source_) return;
  const ui::Controls& controls = scene_.controls;
  const Document& document = controls.document;
  const Look& look = controls.look;
  const Recipes recipes =
      recipes_for(controls.shown_chain(), variant, document.convert_to_grey, controls.cuda_block);
  const auto file = rival_files_.find(document.rival.file);
  const ReadyRival rival =
      ready_rival(document.rival, file == rival_files_.end() ? nullptr : file->second, recipes.back());

  StudyWishes wishes{.glyphs_from_blocks = look.glyphs_from_blocks};
  if (!controls.tracking()) {
    wishes = {rival, look.input_view, look.layout == Layout::difference,
              look.side_panel == SidePanel::inspector, look.glyphs_from_blocks};
  } else if (scene_.is_clip()) {
    tracking_.follow({recipes, document.contours, document.frames_to_track(scene_.frames())}, rival);
    review_.follow(tracking_.edition(),
                   scene_.reviews_rival() && !rival.recipes.empty() ? rival.recipes : recipes);
  }
  sweep_.follow(variant);
  comparison_.follow(recipes.back());
  request_preview({source_, controls.frame, recipes, wishes}, again || !chain_problem_.empty());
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
  bool changed = mailbox_.deliver();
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
  if (changed || again) follow_controls(again);
  return changed;
}

std::optional<double> Session::seconds_until_update() const {
  return playback_.seconds_until_due(Playback::Clock::now());
}

bool Session::await_preview(std::chrono::microseconds patience) {
  return scene_.computing && mailbox_.wait_for(patience);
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
        layer_of(snapshot.result, snapshot.input.shape().size(), request.wishes.glyphs_from_blocks);
    ui::Shown shown{.parameters = request.recipes.back().parameters,
                    .variant = std::string(request.recipes.back().variant->name),
                    .frame = request.frame,
                    .input = snapshot.input.shape(),
                    .earlier_stages = describe_earlier(request.recipes),
                    .problem = chain_problem_.empty() ? snapshot.problem : chain_problem_,
                    .presentation = output.presentation,
                    .glyphs_from_blocks = output.glyphs_from_blocks,
                    .histograms = snapshot.histograms,
                    .schedule = snapshot.schedule,
                    .study = snapshot.study};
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
