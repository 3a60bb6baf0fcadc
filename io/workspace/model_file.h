#pragma once

#include "core/learning/model.h"
#include "core/op/operation.h"
#include "io/file/output_file.h"
#include "io/formats/json_node.h"

namespace ks::io {

inline constexpr int model_version = 1;
inline constexpr std::string_view model_extension = ".ksmodel";

// A model, in a file of its own or inside a workspace.
Model model_in(const JsonNode& node);
std::string format_model(const Model& model);

ModelRef read_model(const std::filesystem::path& path);
// Throws Error if the model has nothing for an operation that learns from those marks.
void check_model_suits(const Model& model, MarkSort sort);
// Reads a model and checks that.
ModelRef read_model(const std::filesystem::path& path, MarkSort sort);
void write_model(OutputFile& file, Model model);

}  // namespace ks::io
