#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/learning/model.h"

struct feature_node;  // NOLINT(readability-identifier-naming): LIBLINEAR's

namespace ks::cpu {

enum class Loss : std::uint8_t { squared_hinge, logistic };

// A row x is learned from as (x - centre) * factor.
struct Scaling {
  std::vector<double> centres;
  std::vector<double> factors;
};

using ReadRow = std::function<void(std::size_t row, std::span<double> values)>;

// The means of the rows, and one over their standard deviations. A value that never varies has a factor of 0.
Scaling standard_scaling(std::size_t rows, int length, const ReadRow& read);

// Rows in the form that LIBLINEAR takes, which needs 16 bytes for each value.
class LinearProblem {
 public:
  LinearProblem(std::size_t rows, Scaling scaling, const ReadRow& read);
  ~LinearProblem();

  // Separates the rows that are `positive` from the others, with the deterministic primal solver. `cost` is
  // LIBLINEAR's C, and both sides weigh the same whatever their numbers. The result applies to unscaled rows.
  // Several threads may call it at once. Throws Error if LIBLINEAR cannot be loaded.
  LinearClass fit(const std::function<bool(std::size_t)>& positive, Loss loss, double cost,
                  double tolerance) const;

 private:
  Scaling scaling_;
  std::vector<std::vector<feature_node>> rows_;
};

}  // namespace ks::cpu
