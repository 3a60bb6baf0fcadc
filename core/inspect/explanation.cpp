#include "core/inspect/explanation.h"

#include <algorithm>

namespace ks {

Survey survey_of(const Parameters& parameters, const Buffer& input) {
  const Operation& operation = parameters.operation();
  return operation.survey ? operation.survey(parameters, input) : Survey{};
}

std::optional<Explanation> explain(const Parameters& parameters, const Buffer& input, const Survey& survey,
                                   Probe probe) {
  const Operation& operation = parameters.operation();
  if (!operation.explain || !input || !input.pixels().contains(probe.x, probe.y)) return std::nullopt;
  probe.channel = std::clamp(probe.channel, 0, input.shape().channels - 1);
  return operation.explain(parameters, input.pixels(), survey, probe);
}

}  // namespace ks
