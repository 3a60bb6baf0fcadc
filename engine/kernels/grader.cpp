#include "engine/kernels/grader.h"

#include <fmt/format.h>

#include <utility>

#include "engine/kernels/agreement.h"
#include "workbench/run/operation.h"

namespace ks::engine {
namespace {

using workbench::Verdict;

// The places of the checks that every verdict begins with.
constexpr std::size_t runs_check = 0;
constexpr std::size_t picture_check = 1;
constexpr std::size_t errors_check = 2;

void fail(Verdict::Check& check, std::string detail) {
  if (std::exchange(check.passed, false)) check.detail = std::move(detail);
}

Parameters with_sliders(Parameters parameters, const std::map<std::string, double>& sliders) {
  for (const auto& [name, value] : sliders) {
    if (parameters.operation().find_field(name) == nullptr)
      throw Error(fmt::format("it has no //@ slider named {}, which the exercise sets", name));
    parameters.parse(name, fmt::format("{}", value));
  }
  return parameters;
}

}  // namespace

Grader::Grader(workbench::Exercise exercise, const Buffer& picture, int threads, std::stop_token stop)
    : exercise_(std::move(exercise)), threads_(threads), stop_(std::move(stop)) {
  const Parameters& right = exercise_.right.at(0).parameters;
  for (const std::map<std::string, double>& sliders : exercise_.sliders) {
    for (const Size size : exercise_.sizes) {
      Trial& trial = trials_.emplace_back(Trial{tiled(picture, size), sliders, {}});
      try {
        if (right.operation().built_in) {
          trial.right = built_in_outputs(with_sliders(right, sliders), trial.picture, exercise_.grey,
                                         {nullptr, {}, {}, threads_, stop_});
          continue;
        }
        const workbench::Examination solved =
            workbench::examine(run_of(right, trial), workbench::Scrutiny::errors);
        if (solved.report.has(workbench::Severity::error)) throw Error(solved.report.findings.front().what);
        trial.right = {solved.output};
      } catch (const workbench::NoCompiler&) {
        throw;
      } catch (const Error& error) {
        throw Error(fmt::format("the exercise's own answer fails at {}x{} px: {}", size.width, size.height,
                                error.what()));
      }
    }
  }
}

workbench::KernelRun Grader::run_of(Parameters parameters, const Trial& trial) const {
  workbench::KernelRun run =
      workbench::run_of(with_sliders(std::move(parameters), trial.sliders), trial.picture, threads_, stop_);
  run.max_instructions = max_instructions;
  return run;
}

Verdict Grader::refusal(const std::string& reason) const {
  std::vector<std::string> sizes;
  sizes.reserve(exercise_.sizes.size());
  for (const Size size : exercise_.sizes) sizes.push_back(fmt::format("{}x{}", size.width, size.height));
  Verdict verdict{{{"runs", "It compiles and runs", false, reason},
                   {"right_picture", fmt::format("The right picture at {} px", fmt::join(sizes, ", "))},
                   {"no_errors", "No errors"}}};
  for (const auto& [measure, limit] : exercise_.limits)
    verdict.checks.push_back({std::string(workbench::measure_names[static_cast<int>(measure)]),
                              fmt::format("{}, at most {:g}", workbench::words_for(measure), limit)});
  return verdict;
}

void Grader::try_answer(const OperationRef& answer, const Trial& trial, Verdict& verdict) const {
  const bool takes_costs = &trial == &trials_.front();
  const workbench::Examination tried =
      workbench::examine(run_of(Parameters(answer), trial),
                         takes_costs ? workbench::Scrutiny::errors_and_costs : workbench::Scrutiny::errors);
  const Size size = trial.picture.shape().size();
  std::string where = fmt::format("At {}x{} px", size.width, size.height);
  for (const auto& [name, value] : trial.sliders) where += fmt::format(", {} {}", name, value);
  if (tried.report.has(workbench::Severity::error)) {
    const workbench::Finding& first = tried.report.findings.front();
    const std::string detail =
        fmt::format("{}, line {}: {}: {}", where, first.lines.front(), name_of(first.kind), first.what);
    if (tried.report.stopped) throw Error(detail);
    fail(verdict.checks[errors_check], detail);
  }
  const double within = std::max(exercise_.within, exercise_.right.front().parameters.operation().tolerance);
  const workbench::Agreement agreement = agreement_of(tried.output, trial.right, "the right picture", within);
  if (!agreement.holds()) fail(verdict.checks[picture_check], fmt::format("{}: {}", where, agreement.text()));
  // Unwritten pixels are black here, and would be anything on a GPU.
  const auto unwritten = std::ranges::find(tried.report.findings, workbench::FindingKind::unwritten_output,
                                           &workbench::Finding::kind);
  if (unwritten != tried.report.findings.end())
    fail(verdict.checks[picture_check], fmt::format("{}: {}", where, unwritten->what));
  if (!takes_costs) return;
  auto check = verdict.checks.begin() + errors_check;
  for (const auto& [measure, limit] : exercise_.limits) {
    const double value = measure_of(tried.report, measure, size);
    (++check)->value = value;
    check->passed = value <= limit;
    check->detail = fmt::format("{} is {:.3g}, and may be at most {:g}.", check->name, value, limit);
  }
}

Verdict Grader::judge(const KernelFile& answer) const {
  Verdict verdict = refusal("");
  for (const std::size_t check : {runs_check, picture_check, errors_check})
    verdict.checks[check].passed = true;
  try {
    const OperationRef operation = workbench::make_kernel_operation(answer);
    workbench::kernel_of(*operation)->build(workbench::BuildKind::optimised, stop_);
    for (const Trial& trial : trials_) try_answer(operation, trial, verdict);
  } catch (const workbench::NoCompiler&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    return refusal(message_of(error));
  }
  return verdict;
}

}  // namespace ks::engine
