// What the session does for each of the user's actions, apart from opening files.
#include <fmt/format.h>

#include "app/session/session.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"

namespace ks::app {

void Session::apply(const ui::Action& action) {
  reporting_errors([&] { std::visit([this](const auto& which) { handle(which); }, action); });
  sync_controls();
}

void Session::reporting_errors(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    scene_.notice = {message_of(error)};
  }
}

void Session::handle(const ui::SetControls& action) {
  const Document& before = scene_.controls.document;
  if (action.controls.document != before) {
    history_.record(before, action.gesture);
    set_quitting(false);
  }
  if (action.controls.document.contours != before.contours) scene_.points_file.clear();
  scene_.controls = action.controls;
}

void Session::handle(ui::Edit action) {
  ui::Controls& controls = scene_.controls;
  const Contours contours = controls.document.contours;
  action == ui::Edit::undo ? history_.undo(controls.document) : history_.redo(controls.document);
  if (controls.document.contours != contours) scene_.points_file.clear();
}

void Session::handle(Compare action) {
  if (action == Compare::stop) {
    comparison_.stop();
  } else if (action == Compare::bundled) {
    open({.benchmark = io::asset("benchmarks/h100.json")});
  } else if (scene_.file && requested_ && chain_problem_.empty()) {
    // Other work would spoil the times.
    scene_.controls.playing = scene_.controls.repeat = false;
    const bool sweep = action == Compare::sizes;
    comparison_.start(source_->clone(), requested_->recipes,
                      scene_.file->path.filename().string() + (sweep ? " tiled" : ""), sweep);
  }
}

void Session::handle(const ui::Export& action) {
  const ui::ExportChoice& choice = ui::export_choice(action.kind);
  if (!choice.applies(scene_) || !choice.ready(scene_))
    throw Error(fmt::format("{} cannot be exported yet; wait for the result, and try again", choice.title));
  export_.start(
      action, source_ ? source_->clone() : nullptr, requested_ ? requested_->recipes : engine::Recipes{},
      [this, kind = action.kind, contours = scene_.controls.document.contours](bool saved) {
        if (!saved) set_quitting(false);
        if (saved && kind == ui::ExportKind::start_points && contours == scene_.controls.document.contours)
          keeper_.note_points_saved();
      });
}

void Session::handle(ui::Request action) {
  switch (action) {
    case ui::Request::sweep_blocks:
      scene_.controls.playing = scene_.controls.repeat = false;
      if (requested_ && chain_problem_.empty())
        comparison_.sweep_blocks(source_->clone(), requested_->recipes);
      break;
    case ui::Request::cancel_export:
      export_.cancel();
      break;
    case ui::Request::dismiss_notice:
      scene_.notice.reset();
      break;
    case ui::Request::quit:
      unless_it_loses_work(scene_.unsaved, "quitting", [this] { set_quitting(true); });
      break;
  }
}

void Session::set_quitting(bool quitting) {
  quit_ = quitting;
  keeper_.set_discarded(quitting);
}

void Session::unless_it_loses_work(bool loses_work, std::string_view doing, std::function<void()> go_on) {
  if (!loses_work) {
    go_on();
    return;
  }
  scene_.controls.playing = false;
  scene_.question = {
      ui::Question::Kind::unsaved,
      fmt::format("Save your work on {} before {}?", scene_.controls.input.filename().string(), doing)};
  after_answer_ = std::move(go_on);
}

void Session::offer_recovery() {
  const std::optional<Workspace> work = keeper_.find_orphan();
  if (!work) return;
  scene_.question = {ui::Question::Kind::recovery,
                     fmt::format("KernelScope ended with unsaved work on {}: {}, and {} points. Restore it?",
                                 io::input_of(*work).filename().string(), describe(work->document.chain),
                                 point_count(work->document.contours))};
  after_answer_ = [this, setup = *work] { open({.setup = setup}, [this] { keeper_.note_restored(); }); };
}

void Session::handle(ui::Answer action) {
  const std::optional<ui::Question> question = std::exchange(scene_.question, std::nullopt);
  const std::function<void()> go_on = std::exchange(after_answer_, nullptr);
  with_input_ = nullptr;
  if (!question || action == ui::Answer::cancel) return;
  if (question->kind == ui::Question::Kind::recovery && action == ui::Answer::discard) {
    keeper_.discard_orphan();
  } else if (go_on) {
    go_on();
  }
}

void Session::handle(const ui::SaveWorkspace& action) {
  if (!scene_.file) throw Error("there is nothing to save; open a picture or a clip first");
  io::write_workspace(action.path, scene_.controls);
  keeper_.note_saved(action.path);
  keeper_.note_opened(action.path);
  scene_.notice = {fmt::format("Saved {}", action.path.string()), false};
  if (scene_.question && scene_.question->kind == ui::Question::Kind::unsaved) handle(ui::Answer::discard);
}

}  // namespace ks::app
