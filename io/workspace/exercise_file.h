#pragma once

#include "core/op/registry.h"
#include "workbench/model/exercise.h"

namespace ks::io {

inline constexpr int exercise_version = 1;
inline constexpr std::string_view exercise_extension = ".ksexercise";

// Paths in an exercise are relative to `folder`, in which it lies.
workbench::Exercise parse_exercise(std::string_view text, const std::filesystem::path& folder,
                                   const Registry& operations);
// Its starter knows this file as its exercise. Errors name the file.
workbench::Exercise read_exercise(const std::filesystem::path& path, const Registry& operations);

}  // namespace ks::io
