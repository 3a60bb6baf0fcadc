#pragma once

#include "core/op/registry.h"
#include "ui/model/controls.h"

// Edits of the chain. A stage that is added or moved becomes the edited stage.
namespace ks::ui {

bool can_add_stage(const Controls& controls, const OperationRef& operation);
// Inserts a stage where it makes sense: a test pattern first, noise after that, and others as late as they
// can be fed.
void add_stage(Controls& controls, const OperationRef& operation);
void swap_stages(Controls& controls, std::size_t from, std::size_t to);
void remove_stage(Controls& controls, std::size_t index);
// `shape` is the index of the pattern's choice.
void show_pattern(Controls& controls, const Registry& operations, int shape);

// The name of the edited stage's first field that can be swept; empty if there is none.
std::string first_field_to_sweep(const Controls& controls);

}  // namespace ks::ui
