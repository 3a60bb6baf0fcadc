#pragma once

#include "app/cli/arguments.h"
#include "engine/run/chain.h"

// Commands that take each picture in and below a folder on its own. A picture that fails is named and left
// out, and the command then throws Error after writing the rest.
namespace ks::app {

// Fills the output folder with a result for each picture.
void write_each_result(Arguments arguments, const engine::Recipes& recipes);
// Writes the tables of all pictures as one, with a last column that names the picture.
void write_joined_tables(Arguments arguments, const engine::Recipes& recipes);

}  // namespace ks::app
