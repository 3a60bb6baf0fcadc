#pragma once

#include "core/learning/examples.h"
#include "io/formats/json_node.h"

namespace ks::io {

// The "levels", "crop", "series" and "channel" of a workspace, or of one of its marked pictures.
SourceOptions reading_in(const JsonNode& root);
// A picture that names no file is left without one, for the caller to fill in.
Examples examples_in(const JsonNode& node, const std::filesystem::path& folder);

}  // namespace ks::io
