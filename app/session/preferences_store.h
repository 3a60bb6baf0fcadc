#pragma once

#include <filesystem>

#include "core/document/preferences.h"

namespace ks::app {

// Where a session keeps things for its user. With empty paths it keeps nothing.
struct UserFolders {
  std::filesystem::path config{};
  std::filesystem::path state{};
};

// Reads the preferences when the session begins, and writes them when it ends if they have changed.
class PreferencesStore {
 public:
  PreferencesStore(UserFolders folders, Preferences& preferences);
  PreferencesStore(const PreferencesStore&) = delete;
  PreferencesStore& operator=(const PreferencesStore&) = delete;
  ~PreferencesStore();

 private:
  UserFolders folders_;
  const Preferences& preferences_;
  Preferences as_read_;
};

}  // namespace ks::app
