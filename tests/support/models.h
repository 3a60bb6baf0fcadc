#pragma once

#include "core/learning/model.h"
#include "core/op/parameters.h"

namespace ks::test {

// Models with random weights. Each has a file name of its own, so that its parameters' flags tell it apart.
ModelRef random_detector(const WindowLayout& layout, Size object, int smallest);
ModelRef random_textures(int window, int classes);

// For an operation that learns: models of the usual and of extreme shapes, and then none.
std::vector<Parameters> settings_with_random_models(const OperationRef& operation);

}  // namespace ks::test
