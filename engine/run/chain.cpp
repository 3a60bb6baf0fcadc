#include "engine/run/chain.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "cpu/costs.h"
#include "engine/run/timed_work.h"
#include "engine/run/variants.h"

namespace ks::engine {

VariantRef variant_like(const Parameters& parameters, const VariantRef& other) {
  const std::vector<VariantRef> variants = variants_for(parameters);
  const auto same = std::ranges::find(variants, other->name, &Variant::name);
  return same != variants.end() ? *same : fastest_variant(parameters, other->backend.on_gpu);
}

Recipes recipes_for(const Chain& chain, const VariantRef& variant, bool convert_to_grey, Size cuda_block) {
  Recipes recipes;
  for (const Stage& stage : chain) {
    const bool is_last = &stage == &chain.back();
    if (!is_last && !stage.gives_picture()) {
      throw Error(fmt::format("{} gives no picture to a next stage; move it to the end, or switch it off",
                              stage.parameters.operation().title));
    }
    recipes.push_back({stage.parameters, variant_like(stage.parameters, variant), convert_to_grey,
                       is_last ? cuda_block : Size{}});
  }
  return recipes;
}

void check_suits(const Recipes& recipes, Size picture) {
  Shape shape{picture.width, picture.height};
  for (const Recipe& recipe : recipes) {
    const std::vector<Shape> outputs = recipe.parameters.outputs(recipe.prepared_shape(shape));
    if (!outputs.empty()) shape = outputs.front();
  }
}

bool outlasts_cuda_start(const Recipes& recipes, Shape frame, std::size_t frames, int threads, int points) {
  constexpr double start_seconds = 0.4;
  constexpr double transfer_seconds_per_byte = 0.2e-9;  // there and back, from memory that is not pinned
  double saved = -transfer_seconds_per_byte * static_cast<double>(frame.bytes());
  for (const Recipe& recipe : recipes) {
    frame = recipe.prepared_shape(frame);
    const bool tracks = recipe.parameters.operation().tracks_points;
    saved += cpu::estimated_seconds(recipe.parameters, frame) * (tracks ? points : 1) / thread_count(threads);
    if (!tracks) frame = recipe.parameters.outputs(frame).front();
  }
  return saved * static_cast<double>(frames) > start_seconds;
}

Computed ChainRunner::compute(Runner& runner, std::span<const Recipe> recipes, const Buffer& frame) {
  last_input_ = frame;
  timing_ = {};
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    const Recipe& recipe = recipes[i];
    const bool is_last = i + 1 == recipes.size();
    const bool same_input = i < kept_.size() && kept_[i].given.is(last_input_);
    if (is_last || !same_input || kept_[i].recipe != recipe) {
      // Moving a slider need not convert to grey or scale again.
      const bool is_prepared =
          same_input && kept_[i].computed.input.shape() == recipe.prepared_shape(last_input_.shape());
      const Buffer input = is_prepared ? kept_[i].computed.input : last_input_;
      if (i < kept_.size()) kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(i), kept_.end());
      if (timing_.steps.empty()) first_run_ = i;
      kept_.push_back({recipe, last_input_, input, compute_timed(runner, recipe, input, timing_)});
    }
    if (!is_last) last_input_ = kept_[i].computed.result.outputs.front();
  }
  Computed computed = kept_.back().computed;
  computed.milliseconds = timing_.compute;
  return computed;
}

Timing ChainRunner::time_again(Runner& runner) const {
  Timing timing;
  for (const Kept& stage : std::span(kept_).subspan(first_run_)) {
    const Operation& operation = stage.recipe.parameters.operation();
    // A user's kernel runs elsewhere, and has reported its own time.
    const std::vector<TimedStep> steps = operation.kernel_file
                                             ? std::vector{TimedStep{"", stage.computed.milliseconds}}
                                             : runner.time_steps(stage.recipe, stage.used);
    for (const TimedStep& step : steps)
      add_step(timing, {step.name.empty() ? operation.title : step.name, step.milliseconds});
  }
  return timing;
}

Computed compute_chain(Runner& runner, std::span<const Recipe> recipes, const Buffer& frame) {
  Buffer input = frame;
  double milliseconds = 0;
  for (const Recipe& recipe : recipes.first(recipes.size() - 1)) {
    const Computed stage = runner.compute(recipe, input);
    milliseconds += stage.milliseconds;
    input = stage.result.outputs.front();
  }
  Computed computed = runner.compute(recipes.back(), input);
  computed.milliseconds += milliseconds;
  return computed;
}

Computed compute_frame(Runner& runner, const Recipes& recipes, FrameSource& source, int frame) {
  const LoadedFrame loaded =
      runner.load(source, frame, recipes.front().colour(), recipes.front().variant->memory());
  return compute_chain(runner, recipes, loaded.pixels);
}

}  // namespace ks::engine
