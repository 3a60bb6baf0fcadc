#include "engine/kernels/agreement.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/run/variants.h"
#include "workbench/run/pictures.h"

namespace ks::engine {
namespace {

using workbench::Agreement;

int shown_channels(const Shape& shape, bool has_alpha) {
  return has_alpha && shape.channels == 4 ? 3 : shape.channels;
}

std::vector<double> row_values(const Buffer& buffer, int y, int channels) {
  std::vector<double> values;
  with_view(buffer, [&](const auto& view) {
    for (int x = 0; x < view.width; ++x) values.insert(values.end(), &view(x, y), &view(x, y) + channels);
  });
  return values;
}

void count_differences(Agreement& agreement, const Buffer& output, const Buffer& right, double within,
                       int margin) {
  const Shape& shape = output.shape();
  const int channels = shown_channels(shape, true);
  const bool rounds = shape.type == ValueType::f32 && right.shape().type != ValueType::f32;
  for (int y = margin; y < shape.height - margin; ++y) {
    const std::vector<double> got = row_values(output, y, channels);
    const std::vector<double> wanted =
        row_values(right, y, shown_channels(right.shape(), right.shape().width == shape.width));
    for (int i = margin * channels; i < (shape.width - margin) * channels; ++i) {
      double value = rounds ? std::floor(got[i] + 0.5) : got[i];
      if (rounds && right.shape().type == ValueType::u8) value = std::clamp(value, 0.0, 255.0);
      const bool is_same = value == wanted[i] || (std::isnan(value) && std::isnan(wanted[i]));
      const double difference = is_same ? 0 : std::fmin(std::abs(value - wanted[i]), 1e30);
      agreement.largest = std::max(agreement.largest, difference);
      ++agreement.values;
      if (difference <= within || agreement.differing++ > 0) continue;
      agreement.first_x = i / channels;
      agreement.first_y = y;
    }
  }
}

}  // namespace

Agreement agreement_of(const Buffer& output, std::span<const Buffer> candidates, std::string reference,
                       double within, int margin) {
  Agreement agreement{std::move(reference)};
  const Shape& shape = output.shape();
  const auto right = std::ranges::find_if(candidates, [&](const Buffer& each) {
    const Shape& other = each.shape();
    return other.type != ValueType::u64 && other.height == shape.height &&
           other.width * shown_channels(other, other.width == shape.width) ==
               shape.width * shown_channels(shape, true);
  });
  if (right == candidates.end()) {
    const auto describe = [](const Shape& each) {
      return fmt::format("{}x{} px with {} channel{}", each.width, each.height, each.channels,
                         each.channels == 1 ? "" : "s");
    };
    agreement.problem = fmt::format("the output is {}, and that is {}", describe(shape),
                                    describe(candidates.front().shape()));
    return agreement;
  }
  count_differences(agreement, output, *right, within, margin);
  if (agreement.values == 0) agreement.problem = "the margin leaves no pixel";
  return agreement;
}

Parameters twin_of(const workbench::Comparison& comparison) {
  try {
    Parameters parameters(built_in_registry().find(comparison.operation));
    for (const auto& [name, value] : comparison.flags) parameters.parse(name, value);
    parameters.check();
    return parameters;
  } catch (const UsageError& error) {
    throw workbench::SourceError(comparison.line, error.what());
  }
}

std::vector<Buffer> built_in_outputs(const Parameters& parameters, const Buffer& picture, bool grey,
                                     const workbench::KernelRun& like) {
  Runner runner(like.threads);
  runner.stop_on(like.stop);
  return runner.compute({parameters, fastest_variant(parameters, false), grey}, picture).result.outputs;
}

std::optional<Agreement> compare_with_twin(const workbench::KernelRun& run, const workbench::Plan& plan,
                                           const Buffer& output) {
  if (!plan.comparison) return std::nullopt;
  const Parameters twin = twin_of(*plan.comparison);
  const std::string name = twin.operation().name + (twin.flags().empty() ? "" : " " + twin.flags());
  const Buffer picture = plan.input.channels > 1 ? workbench::in_colour(run.picture) : run.picture;
  std::vector<Buffer> outputs;
  try {
    outputs = built_in_outputs(twin, picture, plan.input.channels == 1, run);
  } catch (const Error& error) {
    return Agreement{name, error.what()};
  }
  return agreement_of(output, outputs, name, std::max(plan.comparison->within, twin.operation().tolerance),
                      plan.comparison->margin);
}

}  // namespace ks::engine
