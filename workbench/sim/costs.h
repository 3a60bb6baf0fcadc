#pragma once

#include <map>

#include "workbench/sim/lanes.h"

// The model of what a request to memory costs.
namespace ks::workbench {

// The lanes of one instruction that reach into one array.
struct Request {
  LaneMask lanes = 0;
  int bytes = 0;  // of each lane
  Lanes<std::uint32_t> offsets{};
};

struct Sectors {
  int touched = 0;
  int fewest = 0;  // that would hold as many different bytes
};

Sectors sectors_of(const Request& request);
// How many times over the banks must be read for one go. `base` is where the array lies in shared memory.
double conflict_degree_of(const Request& request, std::uint32_t base);
int most_lanes_on_one_address(const Request& request);

// Sums over the requests of one line.
struct RequestTotals {
  std::uint64_t requests = 0;
  std::uint64_t lanes = 0;
  std::uint64_t sectors = 0;
  std::uint64_t fewest_sectors = 0;
  double conflict_degrees = 0;
  std::uint64_t lanes_per_address = 0;
  std::pair<double, std::string> worst{};  // the costliest request, and its array

  void add(const RequestTotals& other);
};

struct LineTotals {
  std::uint64_t instructions = 0;
  std::uint64_t active_lanes = 0;
  std::uint64_t present_lanes = 0;
  std::uint64_t splits = 0;  // of a warp, by a branch

  void add(const LineTotals& other);
};

struct Costs {
  std::map<std::tuple<int, Space, Access>, RequestTotals> requests;
  std::map<std::pair<int, int>, LineTotals> lines;  // by pass and line
};

}  // namespace ks::workbench
