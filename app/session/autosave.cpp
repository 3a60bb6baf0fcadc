#include "app/session/autosave.h"

#include <fmt/core.h>

#include <thread>
#include <utility>

#include "io/workspace/workspace_file.h"

namespace ks::app {
namespace {

Document with_chain_of(Document document, const Document& other) {
  document.chain = other.chain;
  document.convert_to_grey = other.convert_to_grey;
  document.reference = other.reference;
  document.drafts = other.drafts;
  document.examples = other.examples;
  document.known_boxes = other.known_boxes;
  return document;
}

}  // namespace

Autosave::Autosave(UiQueue& queue, Prompts& prompts, const Editor& editor, std::filesystem::path folder)
    : prompts_(prompts),
      editor_(editor),
      folder_(std::move(folder)),
      saved_(document()),
      job_(std::in_place, queue) {}

Autosave::~Autosave() {
  job_.reset();
  if (restored_ && discarded_) discard_orphan();
  if (recovery_ && (discarded_ || !kept_)) recovery_->discard();
}

void Autosave::note_saved(const std::filesystem::path& workspace) {
  state_.workspace = workspace;
  saved_ = document();
  if (workspace.empty()) saved_.drafts.clear();
}

void Autosave::note_new_input() {
  state_.workspace.clear();
  saved_.forget_clip();
  saved_ = with_chain_of(document(), saved_);
}

void Autosave::note_points_saved() {
  if (state_.workspace.empty()) saved_.contours = document().contours;
}

bool Autosave::has_unsaved_points() const {
  Document present = with_chain_of(document(), saved_);
  present.rings = saved_.rings;
  return present != saved_;
}

// Merely choosing an operation is no work, unless it changes a saved workspace.
bool Autosave::has_unsaved_chain() const {
  const Chain& chain = document().chain;
  const Parameters& first = chain.front().parameters;
  const bool plain =
      chain.size() == 1 && document().examples.empty() &&
      (first == first.defaults() || std::ranges::count(editor_.controls().showcased, first) > 0);
  Document present = with_chain_of(saved_, document());
  present.drafts = saved_.drafts;
  return (!plain || !state_.workspace.empty()) && present != saved_;
}

bool Autosave::has_unsaved_kernels() const {
  return std::ranges::any_of(document().drafts, [this](const auto& named) {
    const auto& [name, draft] = named;
    return !draft.is_in_its_file &&
           !(saved_.drafts.contains(name) && saved_.drafts.at(name).file.text == draft.file.text);
  });
}

void Autosave::sync(bool has_input, bool in_lesson) {
  // Moving a lesson's sliders does not count as unsaved work.
  state_.unsaved =
      has_input && (has_unsaved_points() || has_unsaved_kernels() || (!in_lesson && has_unsaved_chain()));
  const std::optional<Document> wanted = state_.unsaved ? std::optional(document()) : std::nullopt;
  if (!job_ || folder_.empty() || (kept_ == wanted && (!wanted || kept_input_ == editor_.controls().input)))
    return;
  kept_ = wanted;
  kept_input_ = editor_.controls().input;
  job_->start(
      [this, unsaved = state_.unsaved, work = static_cast<const Workspace&>(editor_.controls()),
       operations = editor_.operations()](const Job::Progress& /*progress*/) {
        if (!recovery_) recovery_ = io::RecoveryFile::make(folder_);
        unsaved ? io::write_workspace(recovery_->path(), work, operations) : recovery_->discard();
        // The pause keeps a dragged slider from writing to the disk all the time.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      },
      [this](const std::string& failure) {
        if (failure.empty() && std::exchange(restored_, false)) discard_orphan();
        if (!failure.empty() && !std::exchange(warned_, true))
          prompts_.tell({"Unsaved work cannot be kept against a crash: " + failure});
      });
}

std::optional<Workspace> Autosave::find_orphan() {
  if (folder_.empty()) return std::nullopt;
  while ((orphan_ = io::RecoveryFile::adopt_orphan(folder_))) {
    try {
      return io::read_workspace(orphan_->path(), editor_.operations());
    } catch (const Error& error) {
      prompts_.tell({fmt::format("Unsaved work cannot be restored, and is kept as {}. {}",
                                 orphan_->set_aside().string(), error.what()),
                     false});
    }
  }
  return std::nullopt;
}

void Autosave::note_restored() {
  saved_ = {};
  restored_ = true;
}

void Autosave::discard_orphan() {
  if (orphan_) orphan_->discard();
  orphan_.reset();
}

}  // namespace ks::app
