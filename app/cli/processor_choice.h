#pragma once

#include "app/cli/arguments.h"
#include "engine/run/chain.h"

// Without --variant, a command begins on the CPU, and moves to the GPU only for work that repays CUDA's
// start.
namespace ks::app {

// The variant that is named, or else the fastest on the CPU. A memory log asks for the GPU, if there is one.
VariantRef first_variant(const Arguments& arguments, const Parameters& parameters);

engine::Recipes on_quickest_processor(const Arguments& arguments, engine::Recipes recipes,
                                      const SourceInfo& input, std::size_t frames, int points = 0);
// For that many pictures like the one in `first`.
engine::Recipes on_quickest_processor(const Arguments& arguments, const engine::Recipes& recipes,
                                      const std::filesystem::path& first, std::size_t pictures);

}  // namespace ks::app
