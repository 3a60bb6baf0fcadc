#include "cpu/training/linear_fit.h"

#include <fmt/core.h>
#include <liblinear_major.h>
#include <linear.h>

#include <cmath>

#include "core/base/error.h"
#include "platform/library.h"

namespace ks::cpu {
namespace {

struct Liblinear {
  platform::Library library{"linear", liblinear_major};
  decltype(::train)* train = library.find<decltype(::train)>("train");
  decltype(get_decfun_coef)* weight = library.find<decltype(get_decfun_coef)>("get_decfun_coef");
  decltype(get_decfun_bias)* bias = library.find<decltype(get_decfun_bias)>("get_decfun_bias");
  decltype(free_and_destroy_model)* destroy =
      library.find<decltype(free_and_destroy_model)>("free_and_destroy_model");

  Liblinear() {
    library.find<decltype(set_print_string_function)>("set_print_string_function")([](const char*) {});
  }
};

const Liblinear& liblinear() {
  try {
    static const Liblinear loaded;
    return loaded;
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("training needs LIBLINEAR ({}); install it", error.what()));
  }
}

}  // namespace

Scaling standard_scaling(std::size_t rows, int length, const ReadRow& read) {
  Scaling scaling{std::vector<double>(length), std::vector<double>(length)};
  std::vector<double> values(length);
  // Welford's running sums, with the sums of squared deviations in `factors`.
  for (std::size_t row = 0; row < rows; ++row) {
    read(row, values);
    for (int i = 0; i < length; ++i) {
      const double before = values[i] - scaling.centres[i];
      scaling.centres[i] += before / static_cast<double>(row + 1);
      scaling.factors[i] += before * (values[i] - scaling.centres[i]);
    }
  }
  for (double& factor : scaling.factors)
    factor = factor > 0 ? std::sqrt(static_cast<double>(rows) / factor) : 0;
  return scaling;
}

LinearProblem::LinearProblem(std::size_t rows, Scaling scaling, const ReadRow& read)
    : scaling_(std::move(scaling)), rows_(rows) {
  const int length = static_cast<int>(scaling_.centres.size());
  std::vector<double> values(length);
  for (std::size_t row = 0; row < rows; ++row) {
    read(row, values);
    std::vector<feature_node>& nodes = rows_[row];
    nodes.reserve(length + 2);
    for (int i = 0; i < length; ++i)
      nodes.push_back({i + 1, (values[i] - scaling_.centres[i]) * scaling_.factors[i]});
    nodes.push_back({length + 1, 1});  // for the bias
    nodes.push_back({-1, 0});
  }
}

LinearProblem::~LinearProblem() = default;

LinearClass LinearProblem::fit(const std::function<bool(std::size_t)>& positive, Loss loss, double cost,
                               double tolerance) const {
  std::vector<double> signs;
  std::vector<feature_node*> rows;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    signs.push_back(positive(row) ? 1 : -1);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): LIBLINEAR only reads them
    rows.push_back(const_cast<feature_node*>(rows_[row].data()));
  }
  const int length = static_cast<int>(scaling_.centres.size());
  const ::problem task{static_cast<int>(rows.size()), length + 1, signs.data(), rows.data(), 1};
  const double share = static_cast<double>(std::ranges::count(signs, 1)) / task.l;
  std::array labels{1, -1};
  std::array balance{0.5 / share, 0.5 / (1 - share)};
  ::parameter settings{};
  settings.solver_type = loss == Loss::logistic ? L2R_LR : L2R_L2LOSS_SVC;
  settings.eps = tolerance;
  settings.C = cost;
  settings.nr_weight = 2;
  settings.weight_label = labels.data();
  settings.weight = balance.data();

  LinearClass fitted{"", std::vector<double>(length)};
  const Liblinear& library = liblinear();
  ::model* solved = library.train(&task, &settings);
  // LIBLINEAR puts the label +1 first.
  fitted.bias = library.bias(solved, 0);
  for (int i = 0; i < length; ++i) {
    fitted.weights[i] = library.weight(solved, i + 1, 0) * scaling_.factors[i];
    fitted.bias -= fitted.weights[i] * scaling_.centres[i];
  }
  library.destroy(&solved);
  return fitted;
}

}  // namespace ks::cpu
