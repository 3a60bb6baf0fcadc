#include "app/session/kernel_drafts.h"

#include <fmt/core.h>

#include <utility>

#include "app/session/jobs/file_watch.h"
#include "io/file/output_plan.h"
#include "io/kernels/kernel_files.h"
#include "io/workspace/assets.h"
#include "platform/paths.h"
#include "workbench/run/operation.h"

namespace ks::app {

namespace fs = std::filesystem;

std::string KernelDrafts::open(const KernelFile& file) {
  editor_.begin_step();
  ui::Controls& controls = editor_.controls();
  const OperationRef operation = workbench::make_kernel_operation(file);
  if (const auto draft = document().drafts.find(operation->name); draft != document().drafts.end()) {
    if (!draft->second.is_in_its_file && draft->second.file.text != file.text)
      prompts_.tell({fmt::format("This takes the place of your unsaved edits of {}. Undo brings them back.",
                                 draft->second.file.name),
                     false});
    document().drafts.erase(draft);
  }
  if (!file.path.empty()) texts_on_disk_[file.path] = file.text;
  editor_.redefine(operation);
  controls.edited_stage = controls.shown_stage();
  controls.current().operation().auxiliary ? controls.end_with(operation) : controls.select(operation);
  controls.view.swept_field.clear();
  if (controls.variant == workbench::gpu_variant) controls.variant.clear();
  return operation->name;
}

std::string KernelDrafts::open_copy(std::size_t index) {
  const io::Bundled& bundled = io::bundled_kernels()[index];
  KernelFile file = io::read_kernel(io::asset(bundled.file));
  const std::string stem = std::exchange(file.path, {}).stem().string();
  for (int number = 2; document().drafts.contains(workbench::operation_name(file)); ++number)
    file.name = fmt::format("{}_{}.cu", stem, number);
  const Parameters before = editor_.controls().shown();
  std::string name = open(file);
  Parameters& now = editor_.controls().current();
  if (before.operation().name == bundled.twin) now = before.carried_over_to(now.handle());
  return name;
}

void KernelDrafts::register_kernels() {
  std::map<std::string, OperationRef> operations;
  for (const auto& [name, draft] : document().drafts)
    operations[name] = workbench::make_kernel_operation(draft.file);
  for (const Stage& stage : document().chain) {
    if (stage.parameters.operation().kernel_file)
      operations[stage.parameters.operation().name] = stage.parameters.handle();
  }
  for (const auto& [name, operation] : operations) editor_.add_operation(operation);
}

void KernelDrafts::settle() {
  for (const Stage& stage : Chain(document().chain)) {
    const auto draft = document().drafts.extract(stage.parameters.operation().name);
    if (draft && draft.mapped().file != *stage.parameters.operation().kernel_file)
      editor_.redefine(workbench::make_kernel_operation(draft.mapped().file));
  }
}

void KernelDrafts::note_restored() {
  for (const Stage& stage : document().chain) {
    const Operation& operation = stage.parameters.operation();
    if (operation.kernel_file)
      document().drafts.try_emplace(operation.name, KernelDraft{*operation.kernel_file});
  }
}

void KernelDrafts::save(const fs::path& path) {
  if (!editor_.controls().edits_kernel()) throw Error("there is no kernel to save; choose one under Kernels");
  const KernelFile& file = document().kernel_file(editor_.controls().current().operation());
  std::error_code missing;
  if (path != file.path || !fs::exists(path, missing)) return write(path);
  const std::string on_disk = io::read_kernel(path).text;
  if (on_disk == file.text || (texts_on_disk_.contains(path) && on_disk == texts_on_disk_.at(path)))
    return write(path);
  prompts_.interrupt(
      {ui::Question::Kind::kernel_changed_on_disk,
       fmt::format("{} is not the file that this text was taken from. Saving over it loses what it holds.",
                   path.string())},
      {.go_on = [this, path] { write(path); }});
}

// Under a new name it becomes another operation.
void KernelDrafts::write(const fs::path& path) {
  ui::Controls& controls = editor_.controls();
  const std::string old_name = controls.current().operation().name;
  KernelFile file = document().kernel_file(controls.current().operation());
  io::OutputPlan plan({path}, {controls.input});
  plan.open(path).write(file.text);
  plan.commit();
  file.path = platform::absolute(path);
  file.name = path.filename().string();
  texts_on_disk_[file.path] = file.text;
  const std::string name = workbench::operation_name(file);
  if (name != old_name) {
    const OperationRef renamed = workbench::make_kernel_operation(file);
    editor_.redefine(renamed);
    for (Stage& stage : document().chain) {
      if (stage.parameters.operation().name == old_name)
        stage.parameters = stage.parameters.carried_over_to(renamed);
    }
    document().drafts.erase(old_name);
  }
  document().drafts[name] = {std::move(file), true};
  editor_.add_recent_file(path);
  if (prompts_.question() && prompts_.question()->kind == ui::Question::Kind::kernel_changed_on_disk)
    prompts_.answer(ui::Answer::cancel);
}

void KernelDrafts::sync(Size picture) {
  watch();
  const auto is_behind = [this](const Stage& stage) {
    const Operation& operation = stage.parameters.operation();
    return operation.kernel_file && document().kernel_file(operation) != *operation.kernel_file;
  };
  const Chain& chain = document().chain;
  const auto edited = chain.begin() + static_cast<std::ptrdiff_t>(editor_.controls().edited_stage);
  const auto behind = is_behind(*edited) ? edited : std::ranges::find_if(chain, is_behind);
  if (behind == chain.end()) {
    if (std::exchange(tried_, std::nullopt)) compiling_.cancel();
    state_ = {};
  } else if (const KernelFile& draft = document().kernel_file(behind->parameters.operation());
             tried_ != draft) {
    compile(*behind, draft, picture);
  }
}

void KernelDrafts::compile(const Stage& stage, const KernelFile& draft, Size picture) {
  tried_ = draft;
  state_.compiling = true;
  compiling_.start(
      [this, draft, picture, values = stage.parameters](const Job::Progress& progress) {
        std::vector<workbench::Diagnostic> diagnostics;
        OperationRef operation;
        try {
          KernelFile file = draft;
          io::read_headers(file);
          operation = workbench::make_kernel_operation(std::move(file));
          const workbench::KernelRun run =
              workbench::run_of(values.carried_over_to(operation), {}, 1, progress.stop);
          plan_run(*run.kernel, picture, run.sliders, progress.stop);
        } catch (const workbench::SourceError& error) {
          diagnostics = error.diagnostics;
        } catch (const Error& error) {
          diagnostics = {{0, 0, error.what()}};
        }
        progress.post([this, draft, operation, diagnostics] {
          state_ = {false, draft.text, diagnostics};
          const auto latest = document().drafts.find(workbench::operation_name(draft));
          if (!diagnostics.empty() || latest == document().drafts.end()) return;
          latest->second.file = *operation->kernel_file;
          editor_.redefine(operation);
          // What has just been typed goes to the GPU only after the simulator has seen it.
          if (editor_.controls().variant == workbench::gpu_variant) editor_.controls().variant.clear();
        });
      },
      [this](const std::string& failure) {
        state_.compiling = false;
        if (!failure.empty()) prompts_.tell({failure});
      });
}

void KernelDrafts::watch() {
  std::vector<KernelFile> files;
  std::vector<fs::path> paths;
  for (const Stage& stage : document().chain) {
    if (!stage.parameters.operation().kernel_file) continue;
    const KernelFile& file = document().kernel_file(stage.parameters.operation());
    if (file.path.empty()) continue;
    files.push_back({file.name, {}, {}, file.path, file.exercise});
    paths.push_back(file.path);
    for (const auto& [name, text] : file.headers) paths.push_back(file.path.parent_path() / name);
  }
  if (std::exchange(watched_, paths) == paths) return;
  if (paths.empty()) return watching_.cancel();
  watching_.start(
      [this, files, paths, first = stamps_of(paths)](const Job::Progress& progress) {
        for (std::vector<io::FileStamp> known = first;;) {
          known = await_rewrite(paths, known, progress.stop);
          for (const KernelFile& file : files) {
            try {
              progress.post([this, file, fresh = io::read_kernel(file.path)] { reload(file, fresh); });
            } catch (const Error& error) {
              progress.post([this, problem = std::string(error.what())] {
                prompts_.tell({"The kernel stays as it was. " + problem});
              });
            }
          }
        }
      },
      [](const std::string& /*failure*/) {});  // it ends only when it is stopped
}

void KernelDrafts::reload(const KernelFile& known, KernelFile fresh) {
  const std::string name = workbench::operation_name(known);
  const KernelFile present = document().kernel_file(*editor_.operations().find(name));
  const bool has_edits = document().drafts.contains(name) && !document().drafts.at(name).is_in_its_file;
  fresh.name = known.name;
  fresh.exercise = known.exercise;
  const bool is_rewritten = std::exchange(texts_on_disk_[fresh.path], fresh.text) != fresh.text;
  if (!is_rewritten) fresh.text = present.text;  // only a header has changed, or this is our own saving
  if (fresh == present) return;
  editor_.begin_step();
  if (is_rewritten && has_edits)
    prompts_.tell(
        {fmt::format("{} has changed on the disk, and has been read again. Undo brings back your own edits.",
                     fresh.name),
         false});
  document().drafts[name] = {std::move(fresh), is_rewritten || !has_edits};
}

}  // namespace ks::app
