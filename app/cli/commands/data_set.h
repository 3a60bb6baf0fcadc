#pragma once

#include "app/cli/arguments.h"
#include "engine/run/chain.h"

namespace ks::app {

// Whether the command asks for rows of descriptors, and not for one result.
bool is_data_set(const Arguments& arguments, const Parameters& parameters);
// Writes a row for each image. If an image is broken, the others are written and then Error is thrown.
void write_data_set(const Arguments& arguments, const engine::Recipes& recipes);

}  // namespace ks::app
