// What the session does for each of the user's actions.
#include <fmt/format.h>

#include <algorithm>

#include "app/engine/assets.h"
#include "app/window/session.h"
#include "core/operations/track.h"
#include "io/input_file.h"
#include "io/timings_writer.h"

namespace ks::app {

void Session::apply(const ui::Action& action) {
  try {
    std::visit([this](const auto& which) { handle(which); }, action);
  } catch (const std::exception& error) {
    scene_.notice = {message_of(error)};
  }
  request_work();
}

void Session::start(Beginning beginning) {
  take_in(std::move(beginning.files));
  // A variant that was named is never stood in for, and has made the command line wait for CUDA already.
  if (runs_on_gpu(beginning.controls.variant)) note_cuda_started();
  apply(ui::SetControls{beginning.controls});
}

void Session::start_later(const std::filesystem::path& file,
                          std::function<Beginning(const std::stop_token&)> prepare) {
  pending_ = {.source = file};
  auto beginning = std::make_shared<Beginning>();
  open_in_background(
      [beginning, prepare = std::move(prepare)](const std::stop_token& stop) { *beginning = prepare(stop); },
      [this, beginning] { start(std::move(*beginning)); });
}

void Session::adopt(OpenedFiles files) {
  const std::optional<io::StartPoints> points = files.points;
  take_in(std::move(files));
  const std::string unused = points ? points->unused_constants(scene_.controls.current()) : "";
  if (!unused.empty() && !scene_.notice) scene_.notice = {"Start points: " + unused, false};
  request_work();
}

void Session::take_in(OpenedFiles files) {
  ui::Controls& controls = scene_.controls;
  if (files.source) {
    const SourceInfo& info = files.source->info();
    io::naming_file(files.path, [&] { display_.check_fits(info.size); });
    scene_.file = {files.path, info};
    scene_.notice.reset();
    if (!info.warnings.empty()) {
      scene_.notice = {fmt::format("{}: {}", files.path.filename().string(), fmt::join(info.warnings, "; ")),
                       false};
    }
    source_ = std::move(files.source);
    tracking_.set_clip(source_->clone());
    scene_.shown.reset();
    controls.frame = 0;
    controls.playing = false;
  } else if (files.points) {
    scene_.notice.reset();
  }
  if (files.points) {
    controls.select(track_operation());
    files.points->apply_constants(controls.current());
    tracking_.set_start(std::move(files.points->contours), std::nullopt);
  }
  if (files.benchmark) comparison_.show_saved(std::move(*files.benchmark), "Saved benchmark");
}

void Session::open(const FilesToOpen& files, const Operation* instead_of_tracking) {
  // What is on its way is still wanted, unless this takes its place. Points belong to their own clip.
  if (!files.source.empty()) pending_.source = files.source;
  if (!files.source.empty() || !files.points.empty()) pending_.points = files.points;
  if (!files.benchmark.empty()) pending_.benchmark = files.benchmark;
  auto opened = std::make_shared<OpenedFiles>();
  open_in_background([opened, all = pending_, current = scene_.file](
                         const std::stop_token& stop) { *opened = open_files(all, current, stop); },
                     [this, opened, instead_of_tracking] {
                       if (instead_of_tracking != nullptr && scene_.controls.tracking())
                         scene_.controls.select(*instead_of_tracking);
                       adopt(std::move(*opened));
                     });
}

void Session::open_in_background(std::function<void(const std::stop_token&)> read,
                                 std::function<void()> use) {
  for (const std::filesystem::path& path : {pending_.benchmark, pending_.points, pending_.source}) {
    if (!path.empty()) scene_.opening = path.filename().string();
  }
  opening_.start([read = std::move(read)](const Job::Progress& progress) { read(progress.stop); },
                 [this, use = std::move(use)](const std::string& failure) {
                   scene_.opening.clear();
                   pending_ = {};
                   try {
                     if (!failure.empty()) throw Error(failure);
                     use();
                   } catch (const std::exception& error) {
                     scene_.notice = {message_of(error)};
                   }
                 });
}

void Session::handle(const ui::SetControls& action) {
  scene_.controls = action.controls;
  scene_.controls.frame = std::clamp(action.controls.frame, 0, std::max(scene_.frames() - 1, 0));
}

void Session::handle(const ui::OpenFiles& action) {
  open(sort_by_kind(action));
}

void Session::handle(const ui::OpenSample& action) {
  const Sample& sample = samples()[action.index];
  open({.source = asset(sample.file),
        .points = sample.points.empty() ? std::filesystem::path() : asset(sample.points)},
       &find_operation(sample.operation));
}

void Session::handle(const ui::PlaceRings& action) {
  if (!scene_.is_clip()) return;
  tracking_.set_start(action.track ? contours_of(action.rings, source_->info().size) : Contours{},
                      action.rings);
  if (!action.track) {
    scene_.controls.frame = 0;
    scene_.controls.playing = false;
  }
}

void Session::handle(ui::Compare action) {
  if (action == ui::Compare::stop) {
    comparison_.stop();
  } else if (action == ui::Compare::bundled) {
    open({.benchmark = asset("benchmarks/h100.json")});
  } else if (scene_.file) {
    // Other work would spoil the times.
    scene_.controls.playing = scene_.controls.repeat = false;
    const bool sweep = action == ui::Compare::sizes;
    comparison_.start(source_->clone(), scene_.file->path.filename().string() + (sweep ? " tiled" : ""),
                      sweep);
  }
}

void Session::handle(const ui::ExportTimings& action) {
  if (scene_.file) io::refuse_to_replace(scene_.file->path, action.path);
  io::OutputFile file(action.path);
  if (!action.comparison) {
    io::write_runs_csv(file, scene_.runs);
  } else if (scene_.comparison.report) {
    io::write_benchmark_csv(file, *scene_.comparison.report);
  } else {
    throw Error("there is no comparison to export; run one first");
  }
  file.commit();
  scene_.notice = {fmt::format("Saved {}", action.path.string()), false};
}

void Session::handle(ui::DismissNotice /*action*/) {
  scene_.notice.reset();
}

void Session::handle(ui::Quit /*action*/) {
  quit_ = true;
}

}  // namespace ks::app
