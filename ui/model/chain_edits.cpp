#include "ui/model/chain_edits.h"
#include "core/op/sweep.h"

namespace ks::ui {
namespace {

bool starts_with_pattern(const Chain& chain) {
  return chain.front().parameters.operation().replaces_input;
}

}  // namespace

bool can_add_stage(const Controls& controls, const OperationRef& operation) {
  const Chain& chain = controls.document.chain;
  return chain.size() < max_stages && (chain.back().gives_picture() || Parameters(operation).gives_picture());
}

void add_stage(Controls& controls, const OperationRef& operation) {
  Chain& chain = controls.document.chain;
  std::size_t place = chain.back().gives_picture() ? chain.size() : chain.size() - 1;
  if (operation->auxiliary) place = !operation->replaces_input && starts_with_pattern(chain) ? 1 : 0;
  chain.insert(chain.begin() + static_cast<std::ptrdiff_t>(place), {controls.remembered_for(operation)});
  controls.edited_stage = place;
  controls.viewed_stage = max_stages;
}

void swap_stages(Controls& controls, std::size_t from, std::size_t to) {
  std::swap(controls.document.chain.at(from), controls.document.chain.at(to));
  controls.edited_stage = to;
  controls.viewed_stage = max_stages;
}

void remove_stage(Controls& controls, std::size_t index) {
  Chain& chain = controls.document.chain;
  chain.erase(chain.begin() + static_cast<std::ptrdiff_t>(index));
  if (enabled_stages(chain).empty()) chain.back().enabled = true;
  if (controls.edited_stage > index || controls.edited_stage == chain.size()) --controls.edited_stage;
  controls.viewed_stage = max_stages;
}

void show_pattern(Controls& controls, const Registry& operations, int shape) {
  const OperationRef& pattern = operations.find("pattern");
  Chain& chain = controls.document.chain;
  if (controls.tracking()) chain = {{controls.remembered_for(operations.all().front())}};
  if (chain.front().parameters.handle() != pattern) {
    if (chain.size() == max_stages) return;
    add_stage(controls, pattern);
    chain.front().parameters.parse("canvas", "256");
  }
  controls.edited_stage = 0;
  chain.front().enabled = true;
  chain.front().parameters.set(pattern->field("shape"), shape);
}

std::string first_field_to_sweep(const Controls& controls) {
  const Parameters& parameters = controls.current();
  const std::vector<Field>& fields = parameters.operation().fields;
  const auto first = std::ranges::find_if(fields, [&](const Field& field) {
    return parameters.uses(field) && !sweep_values(parameters, field).empty();
  });
  return first != fields.end() && !controls.tracking() ? first->name : "";
}

}  // namespace ks::ui
