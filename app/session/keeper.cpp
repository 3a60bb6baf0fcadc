#include "app/session/keeper.h"

#include <utility>

#include "io/workspace/workspace_file.h"

namespace ks::app {
namespace {

Document with_chain_of(Document document, const Document& other) {
  document.chain = other.chain;
  document.convert_to_grey = other.convert_to_grey;
  document.reference = other.reference;
  return document;
}

}  // namespace

Keeper::Keeper(ui::Scene& scene, UiQueue& queue, UserFolders folders)
    : scene_(scene), folders_(std::move(folders)), job_(std::in_place, queue) {
  if (!folders_.state.empty()) preferences_read_ = io::read_preferences(folders_.config, folders_.state);
  scene_.controls.preferences = preferences_read_;
}

Keeper::~Keeper() {
  job_.reset();
  if (restored_ && discarded_) discard_orphan();
  if (recovery_ && (discarded_ || !kept_)) recovery_->discard();
  if (folders_.state.empty() || scene_.controls.preferences == preferences_read_) return;
  try {
    io::write_preferences(folders_.config, folders_.state, scene_.controls.preferences);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kernelscope: warning: the layout is not kept: %s\n", error.what());
  }
}

void Keeper::note_saved(const std::filesystem::path& workspace) {
  scene_.workspace = workspace;
  saved_ = scene_.controls.document;
}

void Keeper::note_new_input() {
  scene_.workspace.clear();
  saved_.forget_clip();
  saved_ = with_chain_of(scene_.controls.document, saved_);
}

void Keeper::note_points_saved() {
  if (scene_.workspace.empty()) saved_.contours = scene_.controls.document.contours;
}

void Keeper::note_opened(const std::filesystem::path& file) {
  std::vector<std::filesystem::path>& recent = scene_.controls.preferences.recent_files;
  const std::filesystem::path whole = std::filesystem::absolute(file).lexically_normal();
  std::erase(recent, whole);
  recent.insert(recent.begin(), whole);
  recent.resize(std::min(recent.size(), Preferences::most_recent_files));
}

bool Keeper::has_unsaved_points() const {
  Document document = with_chain_of(scene_.controls.document, saved_);
  document.rings = saved_.rings;
  return document != saved_;
}

// Choosing an operation is no work, and neither is trying a lesson's sliders.
bool Keeper::is_unsaved() const {
  const Document& document = scene_.controls.document;
  const Parameters& first = document.chain.front().parameters;
  const bool plain = document.chain.size() == 1 && first == Parameters(first.operation());
  const bool chain_counts = !scene_.lesson && (!plain || !scene_.workspace.empty());
  return scene_.file && (has_unsaved_points() || (chain_counts && with_chain_of(saved_, document) != saved_));
}

void Keeper::sync() {
  scene_.unsaved = is_unsaved();
  const std::optional<Document> wanted =
      scene_.unsaved ? std::optional(scene_.controls.document) : std::nullopt;
  if (!job_ || folders_.state.empty() || kept_ == wanted) return;
  kept_ = wanted;
  job_->start(
      [this, unsaved = scene_.unsaved,
       work = static_cast<const Workspace&>(scene_.controls)](const Job::Progress& /*progress*/) {
        if (!recovery_) recovery_ = io::RecoveryFile::make(folders_.state);
        unsaved ? io::write_workspace(recovery_->path(), work) : recovery_->discard();
        // A dragged slider need not keep the disk busy.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      },
      [this](const std::string& failure) {
        if (failure.empty() && std::exchange(restored_, false)) discard_orphan();
        if (!failure.empty() && !std::exchange(warned_, true))
          scene_.notice = {"Unsaved work cannot be kept against a crash: " + failure};
      });
}

std::optional<Workspace> Keeper::find_orphan() {
  if (folders_.state.empty()) return std::nullopt;
  orphan_ = io::RecoveryFile::adopt_orphan(folders_.state);
  return orphan_ ? std::optional(io::read_workspace(orphan_->path())) : std::nullopt;
}

void Keeper::note_restored() {
  saved_ = {};
  restored_ = true;
}

void Keeper::discard_orphan() {
  if (orphan_) orphan_->discard();
  orphan_.reset();
}

}  // namespace ks::app
