#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/op/variant.h"

// The tables in which cpu/ and gpu/ list their built-in variants, and what a student is told about them.
namespace ks {

struct VariantRow {
  std::string_view operation;
  std::string_view name;
  Kernel kernel = nullptr;
  TrackerFactory make_tracker = nullptr;
  bool (*only_if)(const Parameters&) = nullptr;
  Planner plan = nullptr;
};

struct NotesRow {
  std::string_view operation;
  std::string_view choice;  // a value that one of the fields must have, such as "clahe"; empty for any
  std::string_view variant;
  std::string_view summary;
  std::vector<std::string_view> paths;
};

// A variant with no row of notes must be a textbook one. It gets its schedule's usual words, and the files
// that are named after its operation.
struct VariantTable {
  Backend backend;
  std::vector<VariantRow> rows;  // for each operation, in rising order of speed
  std::vector<NotesRow> notes;   // the first matching row is used
  std::string_view (*source_at)(std::string_view path);

  // The variants of one operation. The table must outlive them.
  std::vector<VariantRef> variants_of(std::string_view operation) const;
};

}  // namespace ks
