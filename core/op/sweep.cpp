#include "core/op/sweep.h"

#include <algorithm>
#include <cmath>

namespace ks {

std::vector<FieldValue> sweep_values(const Parameters& parameters, const Field& field) {
  constexpr int count = 6;
  const FieldValue& example = parameters.get(field);
  std::vector<FieldValue> values;
  values.reserve(std::max<std::size_t>(count, field.choices.size()));
  for (int i = 0; i < std::ssize(field.choices); ++i) values.emplace_back(i);
  for (const Preset& preset : field.presets) values.push_back(preset.value);
  if (!field.presets.empty() && std::ranges::count(values, example) == 0) values.push_back(example);
  if (field.holds<bool>()) return {false, true};
  if (!values.empty() || !field.is_number()) return values;

  const double first = field.useful_min();
  const double last = field.useful_max();
  if (last <= first) return {example};
  const bool whole = std::holds_alternative<int>(example);
  double step = whole ? (field.odd ? 2 : 1) : std::min(0.5, (last - first) / 10);
  if (field.slider_step > 0) step = field.slider_step;
  // Over a range on both sides of 0, the low end is not where the small values are.
  const double power = first < 0 ? 1 : 2.2;
  const bool doubles = whole && !field.odd && last == first * (1 << (count - 1));
  double steps = -1;
  for (int i = 0; i < count; ++i) {
    steps = std::max(steps + 1, std::round(std::pow(i / (count - 1.0), power) * (last - first) / step));
    const double value = doubles ? first * (1 << i) : std::round((first + steps * step) * 1000) / 1000;
    if (value <= field.max) values.push_back(whole ? FieldValue(static_cast<int>(value)) : FieldValue(value));
  }
  const auto number = [](const FieldValue& value) {
    return std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
  };
  if (!is_unset(field, example))
    *std::ranges::min_element(values, {}, [&](const FieldValue& value) {
      return std::abs(number(value) - number(example));
    }) = example;
  return values;
}

}  // namespace ks
