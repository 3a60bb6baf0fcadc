#pragma once

#include <map>

#include "core/document/lesson.h"
#include "core/op/registry.h"
#include "io/file/file_stamp.h"

namespace ks::io {

inline constexpr std::string_view lesson_extension = ".kslesson";
// In the order of Compare.
inline constexpr std::array<std::string_view, 3> comparison_names{"variants", "sizes", "h100"};

// Paths in the text are relative to `folder`.
Lesson parse_lesson(std::string_view text, const std::filesystem::path& folder, const Registry& operations);
Lesson read_lesson(const std::filesystem::path& path, const Registry& operations);

// Saves a lesson, again and again, so that its folder can be handed out: every file that a step needs from
// elsewhere is copied into "files" there, once.
class LessonWriter {
 public:
  explicit LessonWriter(std::filesystem::path file) : file_(std::move(file)) {}

  // Returns the lesson as it is read again, with the paths of the copies. A file that was written by hand is
  // first kept with ".bak" added, since its comments would be lost.
  Lesson write(const Lesson& lesson, const Registry& operations);

 private:
  struct Copy {
    std::filesystem::path path;
    FileStamp original;
  };

  std::filesystem::path copy_of(const std::filesystem::path& file);
  void copy(const std::filesystem::path& from, const std::filesystem::path& to);

  std::filesystem::path file_;
  std::map<std::filesystem::path, Copy> copies_;
};

}  // namespace ks::io
