#include "workbench/sim/costs.h"

#include <algorithm>
#include <utility>

#include "core/image/shape.h"

namespace ks::workbench {
namespace {

// The lanes' offsets, in rising order.
std::span<std::uint32_t> sorted_offsets(const Request& request, LaneMask lanes, Lanes<std::uint32_t>& room) {
  std::size_t count = 0;
  for_each_lane(lanes, [&](int lane) { room[count++] = request.offsets[lane]; });
  const std::span offsets(room.data(), count);
  if (!std::ranges::is_sorted(offsets)) std::ranges::sort(offsets);
  return offsets;
}

}  // namespace

Sectors sectors_of(const Request& request) {
  Lanes<std::uint32_t> room;
  const std::span offsets = sorted_offsets(request, request.lanes, room);
  int sectors = 0;
  int addresses = 0;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    addresses += i == 0 || offsets[i] != offsets[i - 1] ? 1 : 0;
    sectors += i == 0 || offsets[i] / sector_bytes != offsets[i - 1] / sector_bytes ? 1 : 0;
  }
  return {sectors, divide_up(addresses * request.bytes, sector_bytes)};
}

// The banks serve 128 bytes at a time, so lanes that each want 8 or 16 go in halves or quarters of the warp.
double conflict_degree_of(const Request& request, std::uint32_t base) {
  const int lanes_at_once = std::min(warp_size, bank_count * bank_bytes / request.bytes);
  int wavefronts = 0;
  int fewest = 0;
  for (int first = 0; first < warp_size; first += lanes_at_once) {
    Lanes<std::uint32_t> room;
    std::array<std::uint8_t, bank_count> words{};
    std::uint32_t last_word = UINT32_MAX;
    int most = 0;
    for (const std::uint32_t offset :
         sorted_offsets(request, request.lanes & all_lanes >> (warp_size - lanes_at_once) << first, room)) {
      const std::uint32_t word = (base + offset) / bank_bytes;
      if (std::exchange(last_word, word) != word) most = std::max<int>(most, ++words[word % bank_count]);
    }
    wavefronts += most;
    fewest += most > 0 ? 1 : 0;
  }
  return 1.0 * wavefronts / std::max(fewest, 1);
}

int most_lanes_on_one_address(const Request& request) {
  Lanes<std::uint32_t> room;
  const std::span offsets = sorted_offsets(request, request.lanes, room);
  int most = 0;
  int run = 0;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    run = i > 0 && offsets[i] == offsets[i - 1] ? run + 1 : 1;
    most = std::max(most, run);
  }
  return most;
}

void RequestTotals::add(const RequestTotals& other) {
  requests += other.requests;
  lanes += other.lanes;
  sectors += other.sectors;
  fewest_sectors += other.fewest_sectors;
  conflict_degrees += other.conflict_degrees;
  lanes_per_address += other.lanes_per_address;
  worst = std::max(worst, other.worst);
}

void LineTotals::add(const LineTotals& other) {
  instructions += other.instructions;
  active_lanes += other.active_lanes;
  present_lanes += other.present_lanes;
  splits += other.splits;
}

}  // namespace ks::workbench
