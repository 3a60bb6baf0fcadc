#pragma once

#include "app/cli/arguments.h"
#include "engine/run/chain.h"

namespace ks::app {

// Whether the command asks for rows of descriptors, and not for one result.
bool is_data_set(const Arguments& arguments, const Parameters& parameters);
// If an image is broken, this writes the others and then throws Error.
void write_data_set(const Arguments& arguments, const engine::Recipes& recipes);

}  // namespace ks::app
