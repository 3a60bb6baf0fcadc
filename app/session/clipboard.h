#pragma once

#include "app/session/file_opener.h"

namespace ks::app {

// Pictures to and from the desktop's clipboard.
class Clipboard {
 public:
  // A pasted picture is kept in `state_folder`, so that a workspace can name it.
  Clipboard(UiQueue& queue, Prompts& prompts, FileOpener& opener, std::filesystem::path state_folder)
      : prompts_(prompts), opener_(opener), folder_(std::move(state_folder)), copying_(queue) {}

  bool is_copying() const { return is_copying_; }
  void copy(std::shared_ptr<const Figure> figure);
  void paste();

 private:
  Prompts& prompts_;
  FileOpener& opener_;
  std::filesystem::path folder_;
  bool is_copying_ = false;
  Job copying_;
};

}  // namespace ks::app
