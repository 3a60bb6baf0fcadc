// What the session does at its start, for each of the user's actions, and with files that have been read.

#include <fmt/format.h>

#include "app/session/intake.h"
#include "app/session/session.h"
#include "core/base/error.h"
#include "io/file/input_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"

namespace ks::app {

void Session::start(const StartupRequest& startup) {
  if (startup.cuda_has_started) gpu_watch_.note_cuda_started();
  const auto override_controls = [this, set = startup.override_controls] {
    if (set) set(editor_.controls());
    autosave_.note_saved(scene_.saving.workspace);
  };
  if (startup.files.source_is_missing) {
    opener_.ask_for_input(startup.files.asked, override_controls);
  } else {
    take_in(startup.files);
    override_controls();
    editor_.forget_history();
    prompts_.reporting_errors([this] { offer_recovery(); });
  }
  if (startup.camera) handle(ui::TurnOnCamera{*startup.camera});
  sync();
}

void Session::start_later(const std::filesystem::path& file,
                          std::function<StartupRequest(const std::stop_token&)> prepare) {
  const auto startup = std::make_shared<StartupRequest>();
  opener_.read_in_background(
      file,
      [startup, prepare = std::move(prepare)](const std::stop_token& stop) { *startup = prepare(stop); },
      [this, startup] { start(*startup); });
}

void Session::offer_recovery() {
  const std::optional<Workspace> work = autosave_.find_orphan();
  if (!work) return;
  const int points = point_count(work->document.contours);
  prompts_.ask({ui::Question::Kind::recovery,
                fmt::format("KernelScope ended with unsaved work on {}: {}{}. Restore it?",
                            io::input_of(*work).filename().string(), describe(work->document.chain),
                            points > 0 ? fmt::format(", and {} points", points) : "")},
               {.go_on =
                    [this, work] {
                      opener_.open({.setup = work}, [this] {
                        drafts_.note_restored();
                        autosave_.note_restored();
                      });
                    },
                .discard = [this] { autosave_.discard_orphan(); }});
}

void Session::adopt(const OpenedFiles& files) {
  take_in(files);
  sync();
}

void Session::take_in(const OpenedFiles& files) {
  const FilesToOpen& asked = files.asked;
  if (files.source) {
    io::naming_file(asked.source, [&] { display_.check_fits(files.source->info().size); });
    preview_.clear();
    training_.forget_pictures();
  }
  if (files.source || asked.setup || files.points || files.strokes) live_.turn_off();
  if (files.source || asked.setup || files.points || files.reference || files.kernel || files.model ||
      files.boxes)
    prompts_.dismiss_notice();
  if (asked.setup && !asked.is_lesson_step) lessons_.give_way();
  editor_.controls().shows_start_page = false;
  take_in_work(files, editor_, input_, autosave_);
  if (asked.setup) {
    drafts_.register_kernels();
    kernel_.trust_none();
  }
  if (files.kernel) {
    const std::string name = drafts_.open(*files.kernel);
    asked.kernel.empty() ? kernel_.trust_none() : kernel_.trust(name);
    editor_.add_recent_file(asked.kernel.empty() ? asked.exercise : asked.kernel);
  }
  if (!asked.workspace.empty()) workspace_hash_ = files.workspace_hash;
  // Results for the last input may be waiting in the queue, and these drop them.
  sync_source();
  editor_.sync(input_.frames());
  training_.sync();
  input_job_.sync();
  reference_watch_.sync(scene_.controls.document.reference.file);
  if (files.benchmark) {
    comparison_.show_saved(*files.benchmark, "Saved benchmark");
    editor_.controls().view.plot_tab = PlotTab::variants;
    editor_.controls().preferences.show_plots = true;
  }
  if (files.lesson) {
    lessons_.start(*files.lesson, asked.lesson, files.lesson_hash);
    if (scene_.lesson && !scene_.lesson->file.empty()) editor_.add_recent_file(asked.lesson);
  }
  if (!files.warnings.empty()) prompts_.tell({fmt::format("{}", fmt::join(files.warnings, "\n")), false});
}

void Session::begin_step(const LessonStep& step) {
  editor_.controls().playing = step.plays && scene_.is_clip();
  sync();
  if (step.compares) handle(*step.compares);
}

LessonStep Session::shown_step() const {
  if (!input_.file() || scene_.camera)
    throw Error("a step needs a picture or a clip; open one, or freeze the camera's picture");
  const ui::Controls& controls = scene_.controls;
  LessonStep step{.title = controls.shown().operation().title,
                  .text = "",
                  .setup = static_cast<const Workspace&>(controls),
                  .plays = controls.playing};
  step.setup.view.viewport.picture = {};
  if (controls.view.plot_tab == PlotTab::variants && scene_.comparison.report) {
    const Compare own = controls.view.by_size ? Compare::sizes : Compare::variants;
    step.compares = scene_.comparison.is_saved ? Compare::bundled : own;
  }
  return step;
}

void Session::apply(const ui::Action& action) {
  prompts_.reporting_errors([&] { std::visit([this](const auto& which) { handle(which); }, action); });
  sync();
}

void Session::handle(const ui::SetControls& action) {
  if (editor_.set(action)) set_quitting(false);
}

void Session::handle(const ui::DefineOperation& action) {
  if (editor_.define(action.operation)) set_quitting(false);
}

void Session::handle(ui::Edit action) {
  editor_.undo_or_redo(action);
}

void Session::handle(const ui::OpenFiles& action) {
  if (action.kind == ui::FileKind::missing_input) {
    prompts_.answer_with_file(action.paths.at(0));
  } else {
    opener_.open(sort_by_kind(action));
    evaluation_.forget();
  }
}

void Session::handle(const ui::TurnOnCamera& action) {
  editor_.controls().playing = editor_.controls().repeat = false;
  editor_.controls().shows_start_page = false;
  live_.turn_on(action.name);
}

void Session::handle(const ui::SaveLesson& action) {
  if (action.adds_view) drafts_.settle();
  lessons_.save_as(action, shown_step());
}

void Session::handle(const ui::CopyKernel& action) {
  editor_.controls().shows_start_page = false;
  kernel_.trust(drafts_.open_copy(action.index));
}

void Session::handle(const ui::SaveFigure& action) {
  if (!action.figure) throw Error(action.problem);
  action.path.empty() ? clipboard_.copy(action.figure)
                      : export_.start(action, scene_, [this] { set_quitting(false); });
}

void Session::handle(const ui::OpenExercise& action) {
  opener_.open({.exercise = io::asset(io::bundled_exercises()[action.index].file)});
}

void Session::handle(const ui::SaveKernel& action) {
  const bool is_trusted = !scene_.kernel.is_foreign;
  drafts_.save(action.path);
  if (is_trusted) kernel_.trust(scene_.controls.current().operation().name);
}

void Session::handle(const ui::SaveWorkspace& action) {
  if (!input_.file()) throw Error("there is nothing to save; open a picture or a clip first");
  std::error_code missing;
  if (std::filesystem::equivalent(action.path, scene_.saving.workspace, missing) &&
      io::content_hash(action.path) != workspace_hash_) {
    prompts_.interrupt(
        {ui::Question::Kind::changed_on_disk,
         fmt::format("{} has been changed by another window or program. Saving over it loses those changes.",
                     action.path.filename().string())},
        {.go_on = [this, path = action.path] { save_workspace(path); }});
  } else {
    save_workspace(action.path);
  }
}

void Session::save_workspace(const std::filesystem::path& path) {
  io::write_workspace(path, scene_.controls, scene_.operations);
  workspace_hash_ = io::content_hash(path);
  autosave_.note_saved(path);
  editor_.add_recent_file(path);
  prompts_.confirm("Saved " + path.string());
  prompts_.note_saved();
}

void Session::handle(Compare action) {
  ui::Controls& controls = editor_.controls();
  if (action == Compare::stop) {
    comparison_.stop();
  } else if (action == Compare::bundled) {
    opener_.open({.benchmark = io::asset("benchmarks/h100.json")});
  } else if (const engine::Recipes* recipes = preview_.recipes(); recipes != nullptr && scene_.file) {
    // Other work would spoil the times.
    controls.playing = controls.repeat = false;
    const bool sweep = action == Compare::sizes;
    comparison_.start({input_.source()->clone(), controls.frame, *recipes, controls.document.contours},
                      scene_.file->path.filename().string() + (sweep ? " tiled" : ""), sweep);
  }
}

void Session::handle(const ui::Export& action) {
  const ui::ExportChoice& choice = ui::export_choice(action.kind);
  if (!choice.applies(scene_) || !choice.ready(scene_) || input_job_.changes_pictures())
    throw Error(fmt::format("{} cannot be exported yet; wait for the result, and try again", choice.title));
  const engine::Recipes* recipes = preview_.recipes();
  export_.start(
      action, scene_, input_.source() ? input_.source()->clone() : nullptr,
      recipes != nullptr ? *recipes : engine::Recipes{},
      [this, kind = action.kind, contours = scene_.controls.document.contours](bool saved) {
        if (!saved) set_quitting(false);
        if (saved && kind == ui::ExportKind::start_points && contours == scene_.controls.document.contours)
          autosave_.note_points_saved();
      });
}

void Session::handle(ui::Request action) {
  ui::Controls& controls = editor_.controls();
  switch (action) {
    case ui::Request::sweep_blocks:
      controls.playing = controls.repeat = false;
      if (const engine::Recipes* recipes = preview_.recipes())
        comparison_.sweep_blocks({input_.source()->clone(), controls.frame, *recipes});
      break;
    case ui::Request::cancel_export:
      export_.cancel();
      break;
    case ui::Request::cancel_opening:
      opener_.cancel();
      break;
    case ui::Request::stop_kernel:
      controls.playing = controls.repeat = false;
      preview_.stop();
      kernel_.stop();
      break;
    case ui::Request::run_on_gpu:
      kernel_.run_on_gpu();
      break;
    case ui::Request::check_answer:
      if (controls.edits_kernel())
        kernel_.check_answer(controls.document.kernel_file(controls.current().operation()));
      break;
    case ui::Request::stop_training:
      training_.stop();
      break;
    case ui::Request::train_again:
      training_.resume();
      break;
    case ui::Request::turn_off_camera:
      live_.turn_off();
      break;
    case ui::Request::freeze:
    case ui::Request::keep_last_seconds:
      live_.capture(action == ui::Request::keep_last_seconds);
      break;
    case ui::Request::dismiss_notice:
      prompts_.dismiss_notice();
      break;
    case ui::Request::paste:
      clipboard_.paste();
      break;
    case ui::Request::add_step:
    case ui::Request::retake_step:
      drafts_.settle();
      lessons_.take_view(shown_step(), action == ui::Request::add_step);
      break;
    case ui::Request::edit_lesson:
    case ui::Request::end_editing:
      lessons_.set_edited(action == ui::Request::edit_lesson);
      break;
    case ui::Request::quit:
      lessons_.unless_edits_are_lost([this] { ask_to_quit(); });
      break;
  }
}

void Session::ask_to_quit() {
  if (!scene_.saving.unsaved) return set_quitting(true);
  editor_.controls().playing = false;
  prompts_.ask_to_save(scene_.controls.input, "quitting", [this] { set_quitting(true); });
}

void Session::set_quitting(bool quitting) {
  quit_ = quitting;
  autosave_.set_discarded(quitting);
}

}  // namespace ks::app
