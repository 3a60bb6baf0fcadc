#pragma once

#include "core/document/document.h"
#include "core/document/view_settings.h"
#include "core/operations/track.h"

namespace ks {

// All that it takes to set the window up again.
struct Workspace {
  std::filesystem::path input{};
  std::string sample{};            // in place of the input: the file name of a bundled sample
  std::filesystem::path folder{};  // the opened folder, if the input is one of its pictures
  Document document{};
  ViewSettings view{};
  std::string variant{};  // empty for the fastest
  Size cuda_block{};      // 0x0 for the variant's default
  int frame = 0;
  std::size_t edited_stage = 0;
  std::size_t viewed_stage = max_stages;         // if it is off, the last enabled stage before it is shown
  int tracker_version = robust_tracker_version;  // of the program that saved it, since tracks are not saved

  // What to tell the user if the tracks will not be those that were seen when it was saved. Otherwise empty.
  std::string_view tracker_warning() const;
  bool operator==(const Workspace&) const = default;
};

}  // namespace ks
