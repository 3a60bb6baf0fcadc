#pragma once

#include "app/cli/arguments.h"
#include "engine/run/chain.h"

namespace ks::app {

// Runs the chain on the arguments' input, and writes their output: one result, a clip, or a data set's rows.
// Wrong usage is found before `choose_recipes` is called, which may wait for CUDA.
void process_with(const Arguments& arguments, const std::function<engine::Recipes()>& choose_recipes,
                  const Parameters& last);

}  // namespace ks::app
