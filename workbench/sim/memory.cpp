// Loads, stores and atomics.

#include <algorithm>

#include "workbench/ptx/addresses.h"
#include "workbench/sim/multiprocessor.h"
#include "workbench/sim/printing.h"

namespace ks::workbench {
namespace {

constexpr std::size_t max_written_pixels = 1 << 22;  // of one block, as far as they are marked

int request_bytes(const Instruction& instruction) {
  const int values = instruction.op == Op::load ? instruction.output_count : instruction.input_count - 1;
  return bits_of(instruction.type) / 8 * (instruction.op == Op::atomic ? 1 : values);
}

// Calls `use` with a value of the C++ type in which memory holds that type.
template <class Use>
void with_stored_type(Type type, const Use& use) {
  switch (type) {
    case Type::u8:
      return use(std::uint8_t{});
    case Type::s8:
      return use(std::int8_t{});
    case Type::u16:
      return use(std::uint16_t{});
    case Type::s16:
      return use(std::int16_t{});
    case Type::s32:
      return use(std::int32_t{});
    default:
      return bits_of(type) == 64 ? use(std::uint64_t{}) : use(std::uint32_t{});
  }
}

// Each lane's values lie `lane_step` bytes after those of the lane before. Idle lanes have the offset 0.
template <class Stored, class Held>
void load_lanes(Registers& registers, Reg to, const std::byte* base, std::size_t lane_step,
                const Request& request) {
  Lanes<Held> values;
  for (int lane = 0; lane < warp_size; ++lane) {
    Stored value;
    std::memcpy(&value, base + lane * lane_step + request.offsets[lane], sizeof(value));
    values[lane] =
        static_cast<Held>(value);  // NOLINT(bugprone-signed-char-misuse): a signed load extends its sign
  }
  registers.write(to, values, request.lanes);
}

// Sums of whole numbers, extremes and bits come out the same in any order, unless a thread looks at what it
// replaced.
bool depends_on_order(const Instruction& atomic) {
  return atomic.output_count > 0 || is_real(atomic.type) || atomic.mode == Mode::increment ||
         atomic.mode == Mode::decrement || atomic.mode >= Mode::exchange;
}

// Adds to the request those lanes whose value lies within the array, and is aligned.
void place_lanes(const Array& array, std::uint64_t start, const Lanes<std::uint64_t>& addresses,
                 LaneMask lanes, Request& request) {
  // Offsets below `room` leave the whole value inside.
  const std::uint64_t room = std::max<std::int64_t>(std::int64_t{array.info.bytes} - request.bytes + 1, 0);
  const std::uint32_t shift = array.info.space == Space::local ? array.info.base : 0;
  for (int lane = 0; lane < warp_size; ++lane) {
    const std::uint64_t offset = addresses[lane] - start;
    const bool fits =
        offset < room && ((offset + shift) & (request.bytes - 1)) == 0 && (lanes >> lane & 1) != 0;
    request.offsets[lane] = fits ? static_cast<std::uint32_t>(offset) : 0;
    request.lanes |= static_cast<LaneMask>(fits) << lane;
  }
}

}  // namespace

void Multiprocessor::access_memory(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  if (warp.has_unset) report_unset(instruction, warp, instruction.in[0], lanes);
  Lanes<std::uint64_t> addresses = warp.registers.read_any(instruction.in[0]);
  for (std::uint64_t& address : addresses) address += instruction.offset;
  if (instruction.space == Space::shared) {
    for (std::uint64_t& address : addresses)
      address = from_short_address(static_cast<std::uint32_t>(address));
  }
  Request request{.bytes = request_bytes(instruction)};
  while (lanes != 0) {
    const std::uint32_t number = array_at(addresses[std::countr_zero(lanes)]);
    Array* array = number < state_.arrays.size() ? state_.arrays[number] : nullptr;
    const bool is_open =
        array != nullptr && (instruction.op == Op::load ||
                             (array->info.space != Space::constant && array->info.space != Space::parameter));
    request.lanes = 0;
    if (is_open) place_lanes(*array, address_of(number), addresses, lanes, request);
    LaneMask faulty = 0;
    for_each_lane(lanes & ~request.lanes,
                  [&](int lane) { faulty |= array_at(addresses[lane]) == number ? lane_bit(lane) : 0; });
    if (request.lanes != 0) transfer(instruction, warp, *array, request);
    if (faulty != 0) report_faults(instruction, warp, array, faulty, addresses);
    if (tracer_ && array != nullptr)
      tracer_->note_access(instruction, *block_, warp, *array, storage_of(*array, warp), request, faulty,
                           addresses);
    lanes &= ~(request.lanes | faulty);
  }
}

std::byte* Multiprocessor::storage_of(const Array& array, Warp& warp) const {
  if (array.info.space == Space::shared) return block_->shared.data() + array.info.base;
  return array.info.space == Space::local ? warp.local.data() + array.info.base : array.data.data();
}

void Multiprocessor::transfer(const Instruction& instruction, Warp& warp, Array& array,
                              const Request& request) {
  const Space space = array.info.space;
  if (space == Space::global) note_use(instruction, array);
  if (checks_) check_access(instruction, warp, array, request);
  if (!activity_.empty() && (space == Space::global || space == Space::shared))
    count_cost(instruction, warp, array, request);
  if (array.info.row_pixels != 0 && !state_.result.output_marks.empty())
    note_pixels(instruction, warp, array, request);
  if (instruction.op == Op::atomic) return run_atomic(instruction, warp, array, request);

  const std::size_t lane_step = space == Space::local ? program_.local_bytes : 0;
  with_stored_type(instruction.type, [&]<class Stored>(Stored) {
    std::byte* base = storage_of(array, warp);
    for (const Reg to : instruction.outputs()) {
      (to.wide ? load_lanes<Stored, std::uint64_t>
               : load_lanes<Stored, std::uint32_t>)(warp.registers, to, base, lane_step, request);
      base += sizeof(Stored);
    }
    for (const Reg from : instruction.inputs().subspan(1)) {
      const Lanes<std::uint64_t> values = warp.registers.read_any(from);
      for_each_lane(request.lanes, [&](int lane) {
        std::memcpy(base + lane * lane_step + request.offsets[lane], &values[lane], sizeof(Stored));
      });
      base += sizeof(Stored);
    }
  });
  if (space == Space::local) return;
  warp.has_polled |= instruction.is_volatile;
  if (instruction.op == Op::store) warp.has_written = block_->has_written = true;
}

void Multiprocessor::run_atomic(const Instruction& instruction, Warp& warp, Array& array,
                                const Request& request) {
  const Lanes<std::uint64_t> operands = warp.registers.read_any(instruction.in[1]);
  const Lanes<std::uint64_t> replacements = warp.registers.read_any(instruction.in[2]);
  const bool is_contended = array.info.space == Space::global && !state_.in_order;
  const std::size_t lane_step = array.info.space == Space::local ? program_.local_bytes : 0;
  Lanes<std::uint64_t> olds{};
  std::unique_lock lock(state_.mutex, std::defer_lock);
  if (is_contended) lock.lock();
  for_each_lane(request.lanes, [&](int lane) {
    std::byte* place = storage_of(array, warp) + lane * lane_step + request.offsets[lane];
    std::memcpy(&olds[lane], place, request.bytes);
    const std::uint64_t result = atomic_result(instruction, olds[lane], operands[lane], replacements[lane]);
    if (std::memcmp(place, &result, request.bytes) != 0) warp.has_written = block_->has_written = true;
    std::memcpy(place, &result, request.bytes);
  });
  if (instruction.output_count == 0) return;
  warp.has_polled = true;
  warp.registers.write_any(instruction.out[0], olds, request.lanes);
}

// A read gives 0, and a write is dropped. A debug build stores a vector part by part, so a misaligned one may
// show only in the optimised build, which runs without checks.
void Multiprocessor::report_faults(const Instruction& instruction, Warp& warp, const Array* array,
                                   LaneMask lanes, const Lanes<std::uint64_t>& addresses) {
  for (const Reg to : instruction.outputs()) warp.registers.fill(to, 0, lanes);
  clear_unset(instruction, warp, lanes);
  const int bytes = request_bytes(instruction);
  for_each_lane(lanes, [&](int lane) {
    const auto offset =
        static_cast<std::int64_t>(addresses[lane] - address_of(array != nullptr ? array->number : 0));
    const bool is_inside = array != nullptr && offset >= 0 && offset + bytes <= array->info.bytes;
    const bool is_read_only = is_inside && instruction.op != Op::load && array->info.space == Space::constant;
    const FindingKind kind =
        is_inside && !is_read_only ? FindingKind::misaligned : FindingKind::out_of_bounds;
    if (!checks_ && kind != FindingKind::misaligned) return;
    mark(warp, lane_bit(lane), kind);
    if (Evidence* evidence =
            evidence_.count(kind, instruction.line, 0, array != nullptr ? array->number : 0)) {
      evidence->thread = thread_id(warp, lane);
      evidence->access = access_of(instruction);
      evidence->bytes = bytes;
      evidence->offset = offset;
      if (array != nullptr) evidence->array = array->info;
    }
  });
}

// Blocks can run side by side as long as each array is only read, only written, or only summed into.
void Multiprocessor::note_use(const Instruction& instruction, Array& array) {
  if (instruction.op == Op::atomic && !state_.in_order && depends_on_order(instruction))
    start_again_in_order();
  const std::uint32_t use = 1U << static_cast<unsigned>(access_of(instruction));
  const std::atomic_ref uses(array.uses);
  if ((uses.load(std::memory_order_relaxed) & use) != 0 || (uses.fetch_or(use) & ~use) == 0) return;
  if (checks_ && !array.cells) start_again_tracking(array);
  if (!state_.in_order) start_again_in_order();
}

void Multiprocessor::note_pixels(const Instruction& instruction, const Warp& warp, const Array& array,
                                 const Request& request) {
  const bool writes = instruction.op != Op::load;
  if (writes != (array.number == first_buffer + 1)) return;
  const std::uint32_t pixel_bytes = array.info.pixel_bytes;
  for_each_lane(request.lanes, [&](int lane) {
    const std::uint32_t offset = request.offsets[lane];
    if (!writes) {
      Block::Thread& thread = block_->threads[warp.first_thread + lane];
      if (thread.first_input < 0) thread.first_input = offset;
      thread.last_input = offset;
      return;
    }
    for (std::uint32_t pixel = offset / pixel_bytes;
         pixel * pixel_bytes < offset + request.bytes && block_->written_pixels.size() < max_written_pixels;
         ++pixel)
      block_->written_pixels.emplace_back(pixel, warp.first_thread + lane);
  });
}

void Multiprocessor::count_cost(const Instruction& instruction, const Warp& warp, const Array& array,
                                const Request& request) {
  RequestTotals& totals = request_totals_[{instruction.line, array.info.space, access_of(instruction)}];
  const bool is_global = array.info.space == Space::global;
  ++totals.requests;
  totals.lanes += std::popcount(request.lanes);
  double cost = 0;
  if (is_global) {
    const Sectors sectors = sectors_of(request);
    totals.sectors += sectors.touched;
    totals.fewest_sectors += sectors.fewest;
    cost = sectors.touched;
    if (cost >= slow_sectors && cost >= slow_sector_waste * sectors.fewest)
      mark(warp, request.lanes, FindingKind::uncoalesced);
  } else {
    totals.conflict_degrees += cost = conflict_degree_of(request, array.info.base);
    if (cost >= slow_conflict_degree) mark(warp, request.lanes, FindingKind::bank_conflict);
  }
  if (instruction.op == Op::atomic) {
    const int most = most_lanes_on_one_address(request);
    totals.lanes_per_address += most;
    if (is_global && most >= slow_lanes_per_address)
      mark(warp, request.lanes, FindingKind::atomic_contention);
  }
  if (std::tie(cost, array.info.name) > std::tie(totals.worst.first, totals.worst.second))
    totals.worst = {cost, array.info.name};
}

void Multiprocessor::print(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  const Lanes<std::uint64_t> formats = warp.registers.read_any(instruction.in[0]);
  const Lanes<std::uint64_t> arguments = warp.registers.read_any(instruction.in[1]);
  for_each_lane(lanes, [&](int lane) {
    if (printed_bytes_ > max_printed_bytes) return;
    const auto bytes_from = [&](std::uint64_t address) -> std::string_view {
      const std::uint32_t number = array_at(address);
      const Array* array = number < state_.arrays.size() ? state_.arrays[number] : nullptr;
      const std::uint64_t offset = address - address_of(number);
      if (array == nullptr || offset >= array->info.bytes) return {};
      const std::byte* start =
          storage_of(*array, warp) +
          (array->info.space == Space::local ? lane * std::size_t{program_.local_bytes} : 0);
      return {reinterpret_cast<const char*>(start + offset), array->info.bytes - offset};
    };
    const std::string text = printed_text(formats[lane], arguments[lane], bytes_from);
    block_->printed += text;
    printed_bytes_ += std::max<std::size_t>(text.size(), 1);
  });
  warp.registers.fill(instruction.out[0], 0, lanes);
  clear_unset(instruction, warp, lanes);
}

}  // namespace ks::workbench
