#include "ui/model/controls.h"

namespace ks::ui {

std::size_t Controls::shown_stage() const {
  std::size_t shown = document.chain.size();
  for (std::size_t i = 0; i < document.chain.size(); ++i) {
    if (document.chain[i].enabled && (i <= viewed_stage || shown == document.chain.size())) shown = i;
  }
  return shown;
}

Parameters& Controls::remembered_for(const OperationRef& operation) {
  const auto found = std::ranges::find_if(
      remembered, [&](const Parameters& each) { return each.operation().name == operation->name; });
  if (found == remembered.end()) return remembered.emplace_back(operation);
  if (found->handle() != operation) *found = found->carried_over_to(operation);
  return *found;
}

void Controls::showcase(const OperationRef& operation, Size picture) {
  const auto is_its = [&](const Parameters& each) { return each.handle() == operation; };
  if (!operation->showcase || std::ranges::any_of(showcased, is_its)) return;
  Parameters& values = current().handle() == operation ? current() : remembered_for(operation);
  const bool is_untouched = values == values.defaults();
  if (is_untouched) operation->showcase(values, picture);
  showcased.push_back(is_untouched ? values : values.defaults());
}

void Controls::select(const OperationRef& wanted) {
  remembered_for(current().handle()) = current();
  current() = remembered_for(wanted);
}

void Controls::end_with(const OperationRef& wanted) {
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
  const Field* swept = current().operation().find_field(view.swept_field);
  if (swept == nullptr || !current().uses(*swept) || tracking()) view.swept_field.clear();
}

}  // namespace ks::ui
