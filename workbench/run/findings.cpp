#include "workbench/run/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace ks::workbench {
namespace {

using enum FindingKind;

constexpr std::size_t max_findings = 40;

std::string capitalised(std::string text) {
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

std::string_view verb_of(Access access) {
  constexpr std::array verbs{"reads", "writes", "atomically changes"};
  return verbs[static_cast<int>(access)];
}

// Puts one piece of evidence into words.
class Teller {
 public:
  Teller(const Evidence& evidence, const Simulation& run)
      : it_(evidence), pass_(run.passes.at(evidence.thread.pass)), is_counted_(!run.stopped) {}

  std::pair<std::string, std::string> what_and_cure() const {
    switch (it_.kind) {
      case out_of_bounds:
        return outside();
      case misaligned:
        return {
            fmt::format("{} {} {} bytes at {}, whose address is no multiple of {}{}.", capitalised(thread()),
                        verb_of(it_.access), it_.bytes, element(), it_.bytes, how_often()),
            "Rows are packed, so a row may begin at any byte: index the whole picture by the wider type, or "
            "go byte by byte."};
      case shared_race:
        return {race(),
                is_between_writes()
                    ? "Give each thread an element of its own, or use an atomic."
                    : "Put __syncthreads() between the two, where every thread of the block passes it."};
      case global_race:
        return {race(),
                is_between_writes() || it_.line == it_.other_line
                    ? "Let only one thread write each element, or use an atomic such as atomicAdd."
                    : "Read from one array and write to another, or split the work into two launches."};
      case divergent_barrier:
        return {
            fmt::format("{} waits at the barrier on line {}, while thread {} waits at another, on line {}.",
                        capitalised(thread()), it_.line, other_thread(), it_.other_line),
            "Move __syncthreads() out of the branches, so that the whole block reaches the same one."};
      case skipped_barrier:
        return {fmt::format("In block {}, {} of the {} threads have ended without reaching this barrier, "
                            "thread {} among them.",
                            pass_.grid.place_text(it_.thread.block), it_.offset, pass_.block.count(),
                            other_thread()),
                "Keep every thread until the last __syncthreads(), and put an if around its work in place of "
                "an early return."};
      case uninitialised_read:
        return unset();
      case endless_loop:
        return {fmt::format("{} is still in this loop after {} million instructions.", capitalised(thread()),
                            it_.offset / 1'000'000),
                "Check that its condition can become false (an unsigned number is never below 0), or share a "
                "long job among more blocks."};
      case failed_assertion:
        return {fmt::format("{} fails this assertion, which ends the run.", capitalised(thread())),
                "Print its values with printf just before."};
      case same_value_write:
        return {race(), "Both write the same value, so it does no harm."};
      default:
        return {race(),
                "Only volatile and the warp's lockstep order them, which GPUs since 2017 do not promise: add "
                "__syncwarp()."};
    }
  }

 private:
  std::string thread() const {
    return fmt::format("thread {} of block {}", pass_.block.place_text(it_.thread.thread),
                       pass_.grid.place_text(it_.thread.block));
  }
  std::string other_thread() const {
    const std::string place = pass_.block.place_text(it_.other_thread.thread);
    return it_.other_thread.block == it_.thread.block
               ? place
               : fmt::format("{} of block {}", place, pass_.grid.place_text(it_.other_thread.block));
  }
  std::string element() const { return it_.array.element_at(it_.offset); }
  std::string how_often() const {
    return is_counted_ && it_.count > 1 ? fmt::format(" ({} cases)", it_.count) : "";
  }
  bool is_between_writes() const { return it_.access != Access::load && it_.other_access != Access::load; }

  std::string race() const {
    const auto on_line = [&](int line) {
      return it_.line == it_.other_line ? "" : fmt::format(" on line {}", line);
    };
    return fmt::format("{} {} {}{}, and thread {} {} it{}, with nothing to say which comes first.",
                       capitalised(thread()), verb_of(it_.access), element(), on_line(it_.line),
                       other_thread(), verb_of(it_.other_access), on_line(it_.other_line));
  }

  std::pair<std::string, std::string> outside() const {
    const ArrayInfo& array = it_.array;
    const std::string start = fmt::format("{} {}", capitalised(thread()), verb_of(it_.access));
    if (array.name.empty())
      return {fmt::format("{} the address {:#x}, which is in no array{}.", start,
                          static_cast<std::uint64_t>(it_.offset), how_often()),
              "Check that the pointer is set, and that its index is not far too large."};
    if (it_.offset >= 0 && it_.offset + it_.bytes <= array.bytes)
      return {fmt::format("{} {}, which is constant memory{}.", start, element(), how_often()),
              "Write to a //@ buffer instead."};
    std::string where = it_.offset < 0
                            ? "before its start"
                            : fmt::format("past its {} elements", array.bytes / array.element_bytes);
    if (array.sides.size() > 1) where = "outside " + array.declaration();
    if (array.row_pixels != 0)
      where = it_.offset < 0 ? "above the picture's first row" : "below the picture's last row";
    const std::string what = fmt::format("{} {}, which lies {}{}.", start, element(), where, how_often());
    if (array.row_pixels != 0)
      return {what, it_.access == Access::load
                        ? "Check x and y against the picture's size first, and clamp or mirror a neighbour's "
                          "at the edges."
                        : "The grid may reach past the picture, so write only if x < width and y < height."};
    if (array.bytes == 0)
      return {what,
              "Give the size of extern __shared__ memory in bytes, as the third value between <<< and >>>."};
    return {what, array.space == Space::shared
                      ? "Check the index, and that the array has room for the halo on both sides."
                      : "Check the index and the loop's bounds: the last element is the count less 1."};
  }

  std::pair<std::string, std::string> unset() const {
    const std::string use =
        it_.other_line == it_.line ? "" : fmt::format(", and uses it on line {}", it_.other_line);
    if (it_.array.name.empty())
      return {fmt::format("{} reads a variable that has no value yet{}.", capitalised(thread()), use),
              "Give it one where it is declared, as in int sum = 0."};
    const std::string what =
        fmt::format("{} reads {}, which nothing has written{}.", capitalised(thread()), element(), use);
    if (it_.array.space == Space::shared)
      return {what,
              "Shared memory starts out undefined: fill every element that is read, halo included, and then "
              "call __syncthreads()."};
    return {what, it_.array.space == Space::local
                      ? "Set every element first, for instance with = {0} where it is declared."
                      : "Write it in an earlier launch, or end its //@ line in = 0."};
  }

  const Evidence& it_;
  const Pass& pass_;
  bool is_counted_;
};

std::vector<int> lines_of(const Evidence& evidence) {
  if (evidence.kind == uninitialised_read || evidence.other_line == 0 || evidence.other_line == evidence.line)
    return {evidence.line};
  return {std::min(evidence.line, evidence.other_line), std::max(evidence.line, evidence.other_line)};
}

// Each of our threads has seen its own first case, and the earliest of those stands for all.
std::vector<Evidence> merged(const std::vector<Evidence>& all) {
  std::map<std::tuple<FindingKind, std::vector<int>, std::string>, Evidence> by_place;
  for (const Evidence& evidence : all) {
    const auto [entry, is_new] =
        by_place.try_emplace({evidence.kind, lines_of(evidence), evidence.array.name}, evidence);
    if (is_new) continue;
    const std::uint64_t count = entry->second.count + evidence.count;
    if (evidence.thread < entry->second.thread) entry->second = evidence;
    entry->second.count = count;
  }
  std::vector<Evidence> result;
  result.reserve(by_place.size());
  for (auto& [place, evidence] : by_place) result.push_back(std::move(evidence));
  return result;
}

// A read that races with its write may well come first, which is the same fault.
bool follows_from_a_race(const Evidence& read, const std::vector<Evidence>& all) {
  return read.kind == uninitialised_read && std::ranges::any_of(all, [&](const Evidence& race) {
           return (race.kind == shared_race || race.kind == global_race) &&
                  race.array.name == read.array.name && race.line != race.other_line &&
                  (race.line == read.line || race.other_line == read.line);
         });
}

// A harmless race is no news beside a harmful one.
bool is_beside_a_race(const Evidence& note, const std::vector<Evidence>& all) {
  return note.kind == same_value_write && std::ranges::any_of(all, [&](const Evidence& race) {
           return (race.kind == shared_race || race.kind == global_race) &&
                  race.array.name == note.array.name && lines_of(race) == lines_of(note);
         });
}

// The first thread of the middle block, in the first pass that runs the line.
std::optional<ThreadId> central_thread(const Simulation& run, int line) {
  for (int pass = 0; pass < std::ssize(run.passes); ++pass) {
    const Dim3 grid = run.passes[pass].grid;
    if (run.costs.lines.contains({pass, line})) return ThreadId{pass, grid.y / 2 * grid.x + grid.x / 2};
  }
  return std::nullopt;
}

void add_slow_access(Report& report, const AccessCost& cost) {
  const std::string_view verb = cost.access == Access::load ? "read" : "write";
  if (cost.space == Space::global && cost.sectors >= slow_sectors &&
      cost.sectors >= slow_sector_waste * cost.fewest_sectors)
    report.findings.push_back(
        {uncoalesced,
         {cost.line},
         fmt::format("The lanes of a warp {} elements of '{}' that lie far apart: a request touches {:.3g} "
                     "sectors of 32 bytes, "
                     "where {:.3g} would do.",
                     verb, cost.array, cost.sectors, cost.fewest_sectors),
         "Let threadIdx.x run along a row, so that neighbouring lanes take neighbouring elements."});
  if (cost.space == Space::shared && cost.conflict_degree >= slow_conflict_degree)
    report.findings.push_back(
        {bank_conflict,
         {cost.line},
         fmt::format(
             "The lanes of a warp {} {:.3g} different words of {} in one bank, and so must take turns.", verb,
             cost.conflict_degree, cost.array),
         "Pad each row of the array by one element, or let neighbouring lanes take neighbouring words."});
  if (cost.space == Space::global && cost.lanes_per_address >= slow_lanes_per_address)
    report.findings.push_back(
        {atomic_contention,
         {cost.line},
         fmt::format("{:.3g} lanes of a warp change the same element of {} at once, and so must queue.",
                     cost.lanes_per_address, cost.array),
         "Gather in shared memory first, and let each block add its totals once."});
}

void add_activity(Report& report, const Costs& costs) {
  std::map<int, LineTotals> lines;
  std::vector<LineTotals> passes(report.passes.size());
  std::vector<std::pair<std::uint64_t, int>> most_splits(report.passes.size());
  for (const auto& [place, totals] : costs.lines) {
    const auto [pass, line] = place;
    lines[line].add(totals);
    passes[pass].add(totals);
    if (totals.splits > most_splits[pass].first) most_splits[pass] = {totals.splits, line};
  }
  const auto share = [](const LineTotals& totals) {
    return static_cast<double>(totals.active_lanes) /
           std::max(static_cast<double>(totals.present_lanes), 1.0);
  };
  for (const auto& [line, totals] : lines) report.lines.push_back({line, totals.instructions, share(totals)});
  std::set<int> named;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const auto [splits, line] = most_splits[pass];
    const double active = report.passes[pass].active_share = share(passes[pass]);
    if (active >= slow_active_share || splits == 0 || !named.insert(line).second) continue;
    report.findings.push_back(
        {divergence,
         {line},
         fmt::format("Only {:.0f}% of the lanes of {} are active on average, and this branch is the one that "
                     "splits its warps most often.",
                     100 * active, report.passes[pass].kernel),
         "Let all 32 lanes of a warp go the same way, for instance by branching on the row or the block."});
  }
}

}  // namespace

std::vector<Finding> findings_of(const Simulation& run) {
  const std::vector<Evidence> all = merged(run.evidence);
  std::vector<Finding> findings;
  for (const Evidence& evidence : all) {
    const bool ends_the_run = evidence.kind == endless_loop || evidence.kind == failed_assertion;
    if (follows_from_a_race(evidence, all) || is_beside_a_race(evidence, all) ||
        (findings.size() >= max_findings && !ends_the_run))
      continue;
    auto [what, cure] = Teller(evidence, run).what_and_cure();
    findings.push_back(
        {evidence.kind, lines_of(evidence), std::move(what), std::move(cure), evidence.thread});
  }
  if (run.unwritten_pixels > 0)
    findings.push_back(
        {unwritten_output,
         {run.passes.back().line},
         fmt::format("No thread writes {} of the {} pixels of out, which are black here and would hold "
                     "anything on a GPU.",
                     run.unwritten_pixels, run.writers.size()),
         "Launch enough blocks and write the edges too; if they are meant to stay black, say so with //@ "
         "output = 0."});
  return findings;
}

void add_costs(Report& report, const Simulation& run) {
  for (const auto& [key, totals] : run.costs.requests) {
    const auto [line, space, access] = key;
    const auto mean = [&](auto sum) {
      return static_cast<double>(sum) / static_cast<double>(totals.requests);
    };
    report.accesses.push_back({line, space, access, totals.requests, totals.lanes, mean(totals.sectors),
                               mean(totals.fewest_sectors), mean(totals.conflict_degrees),
                               mean(totals.lanes_per_address), totals.worst.second});
    add_slow_access(report, report.accesses.back());
  }
  add_activity(report, run.costs);
  for (Finding& finding : report.findings) {
    if (finding.severity() == Severity::slow) finding.thread = central_thread(run, finding.lines.front());
  }
}

}  // namespace ks::workbench
