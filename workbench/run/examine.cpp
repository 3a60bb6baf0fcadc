#include "workbench/run/examine.h"

#include <algorithm>
#include <future>

#include "workbench/run/findings.h"

namespace ks::workbench {
namespace {

template <class Value>
Buffer per_pixel(const std::vector<Value>& values, Size size) {
  return copy_of({size.width, size.height, 1, sizeof(Value) == 2 ? ValueType::u16 : ValueType::u32},
                 values.data(), size.width * sizeof(Value));
}

// Marks come from two runs, and stay only for the kinds that have become findings.
Buffer marks_of(std::vector<std::uint16_t> checked, const std::vector<std::uint16_t>& costed, Size size,
                const Report& report) {
  std::uint16_t kinds = 0;
  for (const Finding& finding : report.findings) {
    // Where the other blocks were when a run stopped differs from time to time.
    if (!report.stopped || finding.kind == FindingKind::endless_loop ||
        finding.kind == FindingKind::failed_assertion)
      kinds |= bit_of(finding.kind);
  }
  for (std::size_t i = 0; i < checked.size(); ++i)
    checked[i] = (checked[i] | (costed.empty() ? 0 : costed[i])) & kinds;
  return per_pixel(checked, size);
}

// Only a debug build knows the types of an array's elements.
void name_elements(Simulation& optimised, const Module& debug) {
  for (Evidence& evidence : optimised.evidence) {
    for (const Variable& variable : debug.variables) {
      if (variable.info.name == evidence.array.name && variable.info.bytes == evidence.array.bytes)
        evidence.array = variable.info;
    }
  }
}

bool is_known(const Finding& finding, const Report& report) {
  return std::ranges::any_of(report.findings, [&](const Finding& known) {
    return known.kind == finding.kind && known.lines == finding.lines;
  });
}

void sort_findings(Report& report) {
  std::ranges::sort(report.findings, {}, [](const Finding& each) {
    return std::tuple(each.severity(), each.only_at.has_value(), each.lines, each.kind, each.what);
  });
}

}  // namespace

Examination examine(const KernelRun& run, Scrutiny scrutiny) {
  // The two builds compile side by side. A fault of the source is told by the optimised one, which has the
  // probe.
  std::future<void> debug_build =
      std::async(std::launch::async, [&] { run.kernel->build(BuildKind::debug, run.stop); });
  Examination result{run.plan()};
  debug_build.get();
  SimulationOptions options = run.options();
  options.checks = true;
  const Simulation checked =
      simulate(work_for(*run.kernel, BuildKind::debug, result.plan, run.picture, run.stop), options);
  Report& report = result.report = {.passes = checked.passes,
                                    .findings = findings_of(checked),
                                    .printed = checked.printed,
                                    .stopped = checked.stopped};

  Simulation costed;
  if (!checked.stopped) {
    DeviceWork work = work_for(*run.kernel, BuildKind::optimised, result.plan, run.picture, run.stop);
    for (std::size_t pass = 0; pass < work.launches.size(); ++pass)
      work.launches[pass].pass.in_order = checked.passes[pass].in_order;
    options.checks = false;
    options.costs = scrutiny == Scrutiny::errors_and_costs;
    costed = simulate(work, options);
    report.stopped = costed.stopped;
    name_elements(costed, run.kernel->build(BuildKind::debug, run.stop).module);
    for (Finding& finding : findings_of(costed)) {
      if (!is_known(finding, report)) report.findings.push_back(std::move(finding));
    }
    if (options.costs && !costed.stopped) add_costs(report, costed);
  }
  sort_findings(report);
  const Shape& output = result.plan.output;
  report.output_marks = marks_of(checked.output_marks, costed.output_marks, output.size(), report);
  report.input_marks = marks_of(checked.input_marks, costed.input_marks, result.plan.input.size(), report);
  if (report.stopped) return result;
  report.writers = per_pixel(checked.writers, output.size());
  result.output = copy_of(output, costed.output.data(), static_cast<std::ptrdiff_t>(output.row_bytes()));
  return result;
}

void add_awkward_findings(Report& report, const KernelRun& run) {
  if (report.stopped) return;
  KernelRun awkward = run;
  awkward.picture = tiled(run.picture, awkward_size);
  std::vector<Finding> findings;
  try {
    findings = examine(awkward, Scrutiny::errors).report.findings;
  } catch (const SourceError&) {
    return;  // its //@ lines are for larger pictures only
  }
  for (Finding& finding : findings) {
    const bool counts =
        finding.severity() == Severity::error || finding.kind == FindingKind::unwritten_output;
    if (!counts || is_known(finding, report)) continue;
    finding.only_at = awkward_size;
    finding.thread.reset();
    report.findings.push_back(std::move(finding));
  }
  sort_findings(report);
}

Trace trace_warp(const KernelRun& run, const std::vector<Pass>& passes, ThreadId thread) {
  DeviceWork work = work_for(*run.kernel, BuildKind::debug, run.plan(), run.picture, run.stop);
  for (std::size_t pass = 0; pass < work.launches.size(); ++pass)
    work.launches[pass].pass.in_order = passes.at(pass).in_order;
  SimulationOptions options = run.options();
  options.traced = thread;
  return simulate(work, options).trace;
}

}  // namespace ks::workbench
