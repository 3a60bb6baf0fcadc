#include "ui/model/controls.h"

namespace ks::ui {

std::size_t Controls::shown_stage() const {
  std::size_t shown = document.chain.size();
  for (std::size_t i = 0; i < document.chain.size(); ++i) {
    if (document.chain[i].enabled && (i <= viewed_stage || shown == document.chain.size())) shown = i;
  }
  return shown;
}

Parameters& Controls::remembered_for(const Operation& operation) {
  return remembered.at(std::ranges::find(operations(), &operation) - operations().begin());
}

void Controls::select(const Operation& wanted) {
  remembered_for(current().operation()) = current();
  current() = remembered_for(wanted);
}

void Controls::end_with(const Operation& wanted) {
  Chain& chain = document.chain;
  if (chain.size() > 1 && chain.size() < max_stages && chain.back().gives_picture())
    chain.push_back({remembered_for(wanted)});
  edited_stage = chain.size() - 1;
  viewed_stage = max_stages;
  chain.back().enabled = true;
  select(wanted);
}

void Controls::keep_within(int frames) {
  frame = std::clamp(frame, 0, std::max(frames - 1, 0));
  edited_stage = std::min(edited_stage, document.chain.size() - 1);
  if (viewed_stage + 1 >= document.chain.size()) viewed_stage = max_stages;
  if (enabled_stages(document.chain).empty()) document.chain.back().enabled = true;
  if (view.selected_point && !contains(document.contours, *view.selected_point) && !view.reviews_reference)
    view.selected_point.reset();
  const std::vector<Field>& fields = current().operation().fields;
  const auto swept = std::ranges::find(fields, view.swept_field, &Field::name);
  if (swept == fields.end() || !current().uses(*swept) || tracking()) view.swept_field.clear();
}

}  // namespace ks::ui
