#pragma once

#include "core/document/document.h"
#include "engine/run/runner.h"

namespace ks::engine {

// Stages in their order. Each but the last gives a picture.
using Recipes = std::vector<Recipe>;

// The recipes for a chain whose stages are all switched on. The last stage runs as `variant`. Each earlier
// stage uses its variant of the same name, or else its fastest on the same processor. Throws Error if an
// earlier stage gives no picture.
Recipes recipes_for(const Chain& chain, const VariantRef& variant, bool convert_to_grey,
                    Size cuda_block = {});
// The variant of those parameters that is most like `other`.
VariantRef variant_like(const Parameters& parameters, const VariantRef& other);

// Throws Error if any stage would refuse its input when the chain is given a picture of that size.
void check_suits(const Recipes& recipes, Size picture);

// Whether the CPU would take longer over that many frames than CUDA takes to start. `points` counts for a
// chain that ends in tracking. Throws like check_suits.
bool outlasts_cuda_start(const Recipes& recipes, Shape frame, std::size_t frames, int threads,
                         int points = 0);

// Runs chains, and keeps each stage's result, so that only the stages from a change on run again.
class ChainRunner {
 public:
  // Runs the chain. The last stage always runs, and the returned time covers all stages that ran.
  Computed compute(Runner& runner, std::span<const Recipe> recipes, const Buffer& frame);
  // The times of the last `compute`. On a GPU its `compute` still holds the cost of launching.
  const Timing& timing() const { return timing_; }
  // Runs the stages that the last `compute` ran once more, and times their kernels alone.
  Timing time_again(Runner& runner) const;
  // After a failure, the picture that the failing stage was given.
  const Buffer& last_input() const { return last_input_; }

 private:
  struct Kept {
    Recipe recipe;
    Buffer given;
    Buffer used;  // `given`, or the same already prepared
    Computed computed;
  };

  std::vector<Kept> kept_;
  std::size_t first_run_ = 0;  // the first stage that the last `compute` ran
  Timing timing_;
  Buffer last_input_;
};

// Runs a chain once. Each stage's picture is freed as soon as the next has used it.
Computed compute_chain(Runner& runner, std::span<const Recipe> recipes, const Buffer& frame);

// Loads a frame and runs the chain on it. The result is in the variants' memory.
Computed compute_frame(Runner& runner, const Recipes& recipes, FrameSource& source, int frame);

}  // namespace ks::engine
