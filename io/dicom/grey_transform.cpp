#include "io/dicom/grey_transform.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"

namespace ks::io {
namespace {

int value_of_word(int word, bool is_signed) {
  return is_signed ? static_cast<std::int16_t>(word) : word;
}

LookupTable table_of(const DicomElements& item, bool takes_signed) {
  const std::vector<std::uint16_t> layout = item.words(DicomTag::table_layout);
  if (layout.size() != 3) return {};
  const std::size_t count = layout[0] == 0 ? 65536 : layout[0];
  LookupTable table{value_of_word(layout[1], takes_signed), layout[2], item.words(DicomTag::table_data)};
  if (table.bits == 8 && table.entries.size() < count) {
    table.entries.clear();
    for (const char byte : item.bytes(DicomTag::table_data))
      table.entries.push_back(static_cast<std::uint8_t>(byte));
  }
  if (table.entries.size() < count || table.bits < 1 || table.bits > 16)
    throw Error("its look-up table is damaged; export it again");
  table.entries.resize(count);
  return table;
}

std::optional<Levels> window_of(const DicomElements& elements) {
  const std::vector<double> centres = elements.numbers(DicomTag::window_centre);
  const double width = elements.number(DicomTag::window_width, 0);
  if (centres.empty() || width <= 0) return std::nullopt;
  // The standard's usual window counts whole values, so it ends one short.
  const std::string_view function = elements.text(DicomTag::window_function);
  const bool exact = width <= 1 || function == "LINEAR_EXACT" || function == "SIGMOID";
  return Levels{centres.front() - width / 2, centres.front() + width / 2 - (exact ? 0 : 1)};
}

}  // namespace

std::uint16_t LookupTable::at(double value) const {
  return entries[static_cast<std::size_t>(
      std::clamp(value - first, 0.0, static_cast<double>(entries.size() - 1)))];
}

GreyTransform::GreyTransform(const DicomHeader& header)
    : window_(window_of(header.elements)),
      is_sigmoid_(header.elements.text(DicomTag::window_function) == "SIGMOID") {
  const DicomElements& elements = header.elements;
  const bool is_signed = elements.as_int(DicomTag::is_signed) == 1;
  for (const DicomElements& each :
       header.frame_rescales.empty() ? std::span(&elements, 1) : header.frame_rescales) {
    const double slope = each.number(DicomTag::slope, elements.number(DicomTag::slope, 1));
    rescales_.push_back(
        {slope == 0 ? 1 : slope, each.number(DicomTag::intercept, elements.number(DicomTag::intercept, 0))});
  }
  modality_ = table_of(header.modality_table, is_signed);
  voi_ =
      table_of(header.voi_table, modality_.entries.empty() && (is_signed || rescales_.front().intercept < 0));
  if (elements.bytes(DicomTag::padding).size() == 2) {
    const int word = elements.as_int(DicomTag::padding);
    const double one = value_of_word(word, is_signed);
    const double other = value_of_word(elements.as_int(DicomTag::padding_limit, word), is_signed);
    padding_ = Levels{std::min(one, other), std::max(one, other)};
  }
}

bool GreyTransform::changes_values() const {
  return !modality_.entries.empty() || !voi_.entries.empty() ||
         std::ranges::count(rescales_, Rescale{}) != std::ssize(rescales_);
}

void GreyTransform::set_look(SourceInfo& info) const {
  info.window_is_given = window_ || !voi_.entries.empty();
  if (!voi_.entries.empty()) {
    info.window = {static_cast<double>(voi_.first),
                   voi_.first + std::max(static_cast<double>(voi_.entries.size()) - 1, 1.0)};
    const double white = std::max<int>((1 << voi_.bits) - 1, std::ranges::max(voi_.entries));
    info.tone_curve = [table = std::make_shared<const LookupTable>(voi_), white](double value) {
      return table->at(value) / white;
    };
  } else if (window_) {
    info.window = *window_;
    if (!is_sigmoid_) return;
    info.tone_curve = [window = *window_](double value) {
      return 1 / (1 + std::exp(2 - 4 * (value - window.low) / (window.high - window.low)));
    };
  }
}

void GreyTransform::measure(std::span<float> row, int frame) const {
  const Rescale rescale = rescales_[std::min<std::size_t>(frame, rescales_.size() - 1)];
  for (float& value : row) {
    if (padding_ && value >= padding_->low && value <= padding_->high) {
      value = std::numeric_limits<float>::quiet_NaN();
    } else {
      value = static_cast<float>(modality_.entries.empty() ? value * rescale.slope + rescale.intercept
                                                           : modality_.at(value));
    }
  }
}

}  // namespace ks::io
