#include "app/session/preferences_store.h"

#include <cstdio>

#include "io/workspace/user_files.h"

namespace ks::app {

PreferencesStore::PreferencesStore(UserFolders folders, Preferences& preferences)
    : folders_(std::move(folders)), preferences_(preferences) {
  if (!folders_.state.empty()) as_read_ = io::read_preferences(folders_.config, folders_.state);
  preferences = as_read_;
}

PreferencesStore::~PreferencesStore() {
  if (folders_.state.empty() || preferences_ == as_read_) return;
  try {
    io::write_preferences(folders_.config, folders_.state, preferences_);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kernelscope: warning: the layout is not kept: %s\n", error.what());
  }
}

}  // namespace ks::app
