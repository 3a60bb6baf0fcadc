#include "core/document/lesson.h"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ks {
namespace {

// A class writes a decimal comma as often as a point.
std::optional<double> answered_number(std::string_view answer) {
  std::string digits(trim(answer));
  std::ranges::replace(digits, ',', '.');
  return parse_real(digits);
}

}  // namespace

bool LessonQuestion::is_answered_by(std::string_view given) const {
  if (!choices.empty()) return given == answer;
  const std::optional<double> wanted = answered_number(answer);
  if (!wanted) return lower_case(trim(given)) == lower_case(trim(answer));
  const std::optional<double> number = answered_number(given);
  constexpr double rounding = 1e-12;  // so that 0.4 is within 0.1 of 0.3
  return number && std::abs(*number - *wanted) <= tolerance + rounding * (std::abs(*wanted) + tolerance);
}

}  // namespace ks
