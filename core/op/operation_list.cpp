#include <fmt/format.h>

#include <array>

#include "core/base/error.h"
#include "core/op/operation.h"
#include "core/operations/blur.h"
#include "core/operations/equalize.h"
#include "core/operations/hog.h"
#include "core/operations/lbp.h"
#include "core/operations/noise.h"
#include "core/operations/pattern.h"
#include "core/operations/sobel.h"
#include "core/operations/track.h"

namespace ks {

std::span<const Operation* const> operations() {
  static const std::array all{&blur_operation(),  &equalize_operation(), &lbp_operation(),
                              &hog_operation(),   &track_operation(),    &sobel_operation(),
                              &noise_operation(), &pattern_operation()};
  return all;
}

const Operation& find_operation(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Operation* operation : operations()) {
    if (operation->name == name) return *operation;
    names.push_back(operation->name);
  }
  throw UsageError(fmt::format("there is no operation '{}'; choose one of {}", name, fmt::join(names, ", ")));
}

}  // namespace ks
