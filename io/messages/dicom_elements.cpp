#include "io/messages/dicom_elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/bytes.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ks::io {

std::string_view DicomElements::bytes(DicomTag tag) const {
  const auto found = values_.find(tag);
  return found == values_.end() ? std::string_view() : found->second;
}

std::string_view DicomElements::text(DicomTag tag) const {
  const std::string_view padded = bytes(tag);
  return trim(padded.substr(0, padded.find('\0')));
}

std::vector<double> DicomElements::numbers(DicomTag tag) const {
  std::vector<double> all;
  for (std::string_view rest = text(tag); !rest.empty();) {
    const std::size_t end = std::min(rest.find('\\'), rest.size());
    const std::optional<double> value = parse_real(trim(rest.substr(0, end)));
    if (!value) return {};
    all.push_back(*value);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return all;
}

double DicomElements::number(DicomTag tag, double otherwise) const {
  const std::vector<double> all = numbers(tag);
  return all.empty() ? otherwise : all.front();
}

int DicomElements::as_int(DicomTag tag, int otherwise) const {
  const std::string_view value = bytes(tag);
  return value.size() == 2 || value.size() == 4 ? static_cast<int>(number_at(value, 0, value.size(), false))
                                                : otherwise;
}

std::vector<std::uint16_t> DicomElements::words(DicomTag tag) const {
  const std::string_view value = bytes(tag);
  std::vector<std::uint16_t> all(value.size() / 2);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = static_cast<std::uint16_t>(number_at(value, 2 * i, 2, false));
  return all;
}

double DicomElements::real(DicomTag tag) const {
  double value = 0;
  if (bytes(tag).size() == sizeof(value)) std::memcpy(&value, bytes(tag).data(), sizeof(value));
  return std::isfinite(value) ? value : 0;
}

}  // namespace ks::io
