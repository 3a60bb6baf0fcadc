#include "app/cli/commands/kernel_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ks::app {
namespace {

using workbench::Access;
using workbench::AccessCost;
using workbench::Agreement;
using workbench::Diagnostic;
using workbench::Finding;
using workbench::GpuTimes;
using workbench::LineActivity;
using workbench::Pass;
using workbench::Report;
using workbench::Space;

void print_at(const std::filesystem::path& file, int line, std::string_view severity, std::string message) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
  fmt::print(stderr, "{}:{}: {}: {}\n", file.string(), std::max(line, 1), severity, message);
}

void print_findings(const KernelOutcome& outcome, const std::filesystem::path& file) {
  for (const Diagnostic& each : outcome.diagnostics)
    print_at(file, each.line, each.is_error ? "error" : "warning", each.message);
  for (const Finding& finding : outcome.report.findings) {
    print_at(file, finding.lines.front(), name_of(finding.severity()),
             fmt::format("{}: {}", name_of(finding.kind), finding.message()));
    if (finding.lines.size() > 1) print_at(file, finding.lines.back(), "note", "the other line is here");
  }
  if (outcome.agreement && !outcome.agreement->holds())
    print_at(file, outcome.compare_line, "error", "compare: " + outcome.agreement->text());
}

nlohmann::ordered_json access_json(const AccessCost& cost) {
  nlohmann::ordered_json json{{"line", cost.line},
                              {"space", name_of(cost.space)},
                              {"access", name_of(cost.access)},
                              {"requests", cost.requests}};
  if (cost.space == Space::global) json["sectors_per_request"] = cost.sectors;
  if (cost.space == Space::shared) json["bank_conflict_degree"] = cost.conflict_degree;
  if (cost.access == Access::atomic) json["lanes_per_address"] = cost.lanes_per_address;
  return json;
}

void print_outcome_json(const KernelOutcome& outcome) {
  using Object = nlohmann::ordered_json;
  const Report& report = outcome.report;
  Object json{{"findings", Object::array()},
              {"accesses", Object::array()},
              {"compare", nullptr},
              {"lines", Object::array()},
              {"passes", Object::array()}};
  for (const Diagnostic& each : outcome.diagnostics)
    json["findings"].push_back({{"kind", each.is_error ? "compile-error" : "compiler-warning"},
                                {"severity", each.is_error ? "error" : "note"},
                                {"lines", std::vector{std::max(each.line, 1)}},
                                {"message", each.message}});
  for (const Finding& each : report.findings)
    json["findings"].push_back({{"kind", name_of(each.kind)},
                                {"severity", name_of(each.severity())},
                                {"lines", each.lines},
                                {"message", each.message()}});
  for (const AccessCost& cost : report.accesses) json["accesses"].push_back(access_json(cost));
  for (const LineActivity& line : report.lines)
    json["lines"].push_back({{"line", line.line}, {"active_lanes_percent", 100 * line.active_share}});
  for (const Pass& pass : report.passes)
    json["passes"].push_back({{"kernel", pass.kernel},
                              {"grid", {pass.grid.x, pass.grid.y, pass.grid.z}},
                              {"block", {pass.block.x, pass.block.y, pass.block.z}},
                              {"active_lanes_percent", 100 * pass.active_share}});
  if (const std::optional<Agreement>& agreement = outcome.agreement; agreement && agreement->problem.empty())
    json["compare"] = {{"differing", agreement->differing}, {"largest", agreement->largest}};
  json["guessed_launch"] = outcome.guessed_launch.empty() ? Object() : Object(outcome.guessed_launch);
  json["printed"] = report.printed;
  json["gpu"] = nullptr;
  if (outcome.gpu) {
    json["gpu"] = {
        {"name", outcome.gpu->gpu},
        {"differing_from_simulator",
         outcome.gpu->with_simulator.values > 0 ? Object(outcome.gpu->with_simulator.differing) : Object()}};
    for (const GpuTimes::Row& row : outcome.gpu->rows)
      json["gpu"]["times"].push_back({{"name", row.name}, {"microseconds", 1000 * row.milliseconds}});
  }
  fmt::print("{}\n", json.dump(2, ' ', false, Object::error_handler_t::replace));
}

void print_costs(const Report& report) {
  for (const Pass& pass : report.passes)
    fmt::print("{}: {} block{} of {} threads{}\n", pass.kernel, pass.grid.text(),
               pass.grid.count() == 1 ? "" : "s", pass.block.text(),
               report.stopped ? "" : fmt::format(", {:.0f}% of lanes active", 100 * pass.active_share));
  if (!report.accesses.empty())
    fmt::print("{:>5}  {:<14} {:>10}  modelled cost\n", "line", "access", "requests");
  for (const AccessCost& cost : report.accesses) {
    fmt::print("{:>5}  {:<14} {:>10}  {}{}\n", cost.line,
               fmt::format("{} {}", name_of(cost.space), name_of(cost.access)), cost.requests,
               cost.space == Space::global ? fmt::format("{:.3g} sectors per request", cost.sectors)
                                           : fmt::format("{:.3g}-way in the banks", cost.conflict_degree),
               cost.access == Access::atomic
                   ? fmt::format(", {:.3g} lanes on one address", cost.lanes_per_address)
                   : "");
  }
}

}  // namespace

void print_outcome(const KernelOutcome& outcome, const std::filesystem::path& file, bool as_json) {
  print_findings(outcome, file);
  if (as_json) return print_outcome_json(outcome);
  std::string printed = outcome.report.printed;
  // A student's printf must not drive the lecturer's terminal.
  std::ranges::replace_if(printed, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  fmt::print("{}{}", printed, printed.empty() || printed.ends_with('\n') ? "" : "\n");
  if (!outcome.guessed_launch.empty()) fmt::print("Guessed: {}\n", outcome.guessed_launch);
  print_costs(outcome.report);
  if (outcome.agreement && outcome.agreement->holds()) fmt::print("{}\n", outcome.agreement->text());
  if (!outcome.gpu) return;
  fmt::print("On {}, with a warm cache and without transfers:\n", outcome.gpu->gpu);
  for (const GpuTimes::Row& row : outcome.gpu->rows)
    fmt::print("{:>10.1f} µs  {}\n", 1000 * row.milliseconds, row.name);
  if (outcome.gpu->with_simulator.values > 0) fmt::print("{}\n", outcome.gpu->with_simulator.text());
}

}  // namespace ks::app
