#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/op/operation.h"

namespace ks {

struct SourceFile {
  std::string path;  // within the project
  std::string_view text;
};

// What a student is told about a variant. All of its text is part of the program.
struct VariantNotes {
  std::string_view summary;           // two sentences on what it does differently
  std::vector<SourceFile> sources{};  // the kernel's own first
};

// A row of a folder's table of notes.
struct NotesEntry {
  std::string_view operation;
  std::string_view choice;  // a value that one of the fields must have, such as "clahe"; empty for any
  std::string_view variant;
  std::string_view summary;
  std::vector<std::string_view> paths;
};

// From the first entry that fits. With none, a textbook variant gets its schedule's usual words, and the
// files that are named after its operation. Throws Error for any other.
VariantNotes find_notes(std::span<const NotesEntry> entries, std::string_view variant,
                        const Parameters& parameters, std::string_view (*source_at)(std::string_view path));

}  // namespace ks
