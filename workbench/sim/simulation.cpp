#include "workbench/sim/simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <list>

#include "core/image/shape.h"
#include "workbench/model/diagnostic.h"
#include "workbench/ptx/addresses.h"
#include "workbench/sim/multiprocessor.h"

namespace ks::workbench {
namespace {

constexpr std::uint32_t input_array = first_buffer;
constexpr std::uint32_t output_array = first_buffer + 1;
constexpr std::uint64_t budget_per_pixel = 128;
constexpr std::uint64_t max_cell_bytes = std::uint64_t{2} << 30;
constexpr std::uint64_t max_register_bytes = std::uint64_t{1} << 30;  // of all blocks that run at a time

// One try at a whole run.
class Attempt {
 public:
  Attempt(const DeviceWork& work, const SimulationOptions& options, Precautions& precautions)
      : work_(work), options_(options), precautions_(precautions) {
    for (const auto& [number, given] : work.arrays) {
      Array& array = arrays_[number] = make_array(number, given.info, given.initial);
      array.is_written = given.is_written;
      if (options.checks && given.info.space == Space::global)
        array.stamps = Zeroed<std::uint32_t>(given.info.bytes >> array.grain);
    }
    if (options.checks || options.costs || options.traced) {
      result_.input_marks.resize(pixels_in(input_array));
      result_.output_marks.resize(pixels_in(output_array));
    }
  }

  Simulation run() {
    for (int pass = 0; pass < std::ssize(work_.launches); ++pass) {
      result_.passes.push_back(work_.launches[pass].pass);
      result_.passes.back().in_order |= precautions_.in_order.contains(pass);
    }
    const int last = options_.traced ? options_.traced->pass : static_cast<int>(work_.launches.size()) - 1;
    for (int pass = 0; pass <= last && !result_.stopped; ++pass) run_pass(pass);
    const std::span output = output_bytes();
    result_.output.assign(reinterpret_cast<const char*>(output.data()), output.size());
    if (options_.checks) find_writers();
    if (options_.traced) result_.trace.pass = result_.passes.at(last);
    return std::move(result_);
  }

 private:
  std::size_t pixels_in(std::uint32_t array) const {
    return arrays_.at(array).info.bytes / arrays_.at(array).info.pixel_bytes;
  }
  std::span<const std::byte> output_bytes() const {
    return {arrays_.at(output_array).data.data(), arrays_.at(output_array).info.bytes};
  }

  Array make_array(std::uint32_t number, const ArrayInfo& info, std::string_view initial) const {
    Array array{number, info};
    if (!precautions_.bytewise.contains(number))
      array.grain = std::min(std::countr_zero(info.element_bytes), 2);
    if (info.space == Space::shared || info.space == Space::local) return array;
    array.data = Zeroed<std::byte>(info.bytes);
    std::ranges::copy(std::as_bytes(std::span(initial.substr(0, info.bytes))), array.data.data());
    return array;
  }

  // The kernel's shared and local arrays, and its parameters.
  std::map<std::uint32_t, Array> own_arrays(LaunchState& state) const {
    const Program& program = *state.launch.program;
    const std::uint32_t dynamic_base = round_up(program.shared_bytes, 16U);
    state.shared_bytes = dynamic_base + state.launch.pass.dynamic_shared_bytes;
    std::map<std::uint32_t, Array> own;
    for (auto [number, info] : program.arrays) {
      if (number == dynamic_shared_array) {
        info.base = dynamic_base;
        info.bytes = state.launch.pass.dynamic_shared_bytes;
        info.sides = {info.bytes / info.element_bytes};
      }
      const auto parameter = std::ranges::find(program.parameters, number, &KernelParameter::array);
      Array& array = own[number] =
          make_array(number, info,
                     parameter == program.parameters.end()
                         ? ""
                         : state.launch.arguments.at(parameter - program.parameters.begin()));
      array.first_cell = state.shared_cells;
      if (options_.checks && info.space == Space::shared)
        state.shared_cells += (info.bytes >> array.grain) + 1;
    }
    return own;
  }

  void prepare_global(Array& array, int pass) const {
    array.uses = 0;
    array.cells = {};
    if (!precautions_.tracked.contains({pass, array.number})) return;
    const std::size_t cells = array.info.bytes >> array.grain;
    if (cells * sizeof(Cell) > max_cell_bytes)
      throw Error(fmt::format("{} is too large to be searched for races; crop the picture", array.info.name));
    array.cells = Zeroed<Cell>(cells);
  }

  void run_pass(int pass) {
    const KernelLaunch& launch = work_.launches[pass];
    const bool is_traced = options_.traced && options_.traced->pass == pass;
    LaunchState state{launch,
                      options_,
                      result_,
                      precautions_,
                      pass,
                      first_stamp_,
                      result_.passes[pass].in_order || is_traced};
    state.next_block = is_traced && !result_.passes[pass].in_order ? options_.traced->block : 0;
    state.end_block = launch.pass.grid.count();
    state.instructions = instructions_;
    // A single thread may have its block's whole share of the picture to go through.
    const std::uint64_t pixels = pixels_in(input_array);
    state.budget =
        options_.budget + std::max(4 * pixels, budget_per_pixel * pixels / launch.pass.grid.count());
    for (const Instruction& instruction : launch.program->code)
      state.arithmetic.push_back(is_lanewise(instruction.op) ? arithmetic_for(instruction) : nullptr);
    std::map<std::uint32_t, Array> own = own_arrays(state);
    for (auto& [number, array] : arrays_) prepare_global(array, pass);
    for (auto* arrays : {&arrays_, &own}) {
      for (auto& [number, array] : *arrays) {
        state.arrays.resize(std::max<std::size_t>(state.arrays.size(), number + 1));
        state.arrays[number] = &array;
      }
    }
    run_blocks(state);
    first_stamp_ += launch.pass.threads();
    instructions_ = state.instructions;
  }

  void run_blocks(LaunchState& state) {
    const Pass& pass = state.launch.pass;
    const Program& program = *state.launch.program;
    const std::uint64_t block_bytes =
        (8 * std::uint64_t{program.slots} + 5 * std::uint64_t{program.local_bytes}) *
        round_up<std::uint64_t>(pass.block.count(), warp_size);
    if (block_bytes > max_register_bytes)
      throw SourceError(
          pass.line,
          "a block of this kernel is too large for the simulator; unroll less, or use smaller blocks");
    state.max_waiting_blocks = std::clamp<std::uint64_t>(max_register_bytes / block_bytes, 1, 64);
    std::list<Multiprocessor> workers;
    while (workers.size() < (state.in_order
                                 ? 1
                                 : std::min<std::uint64_t>({pass.grid.count(), state.max_waiting_blocks,
                                                            1ULL * options_.threads})))
      workers.emplace_back(state);
    while (state.next_block < state.end_block) {
      const auto until = options_.on_progress
                             ? std::chrono::steady_clock::now() + std::chrono::milliseconds(200)
                             : std::chrono::steady_clock::time_point::max();
      run_side_by_side(workers, state, until);
      if (options_.on_progress && state.next_block < state.end_block)
        options_.on_progress(output_bytes(), (state.pass + 1.0 * state.next_block / state.end_block) /
                                                 static_cast<double>(work_.launches.size()));
    }
    std::map<std::uint32_t, std::string> printed;
    for (Multiprocessor& worker : workers) worker.hand_over(printed);
    // How far the other blocks had come when one stopped the run differs from time to time.
    const auto is_too_late = [&](int in_pass, std::uint32_t block) {
      return result_.stopped && in_pass == state.pass && block > state.end_block;
    };
    std::erase_if(result_.evidence,
                  [&](const Evidence& each) { return is_too_late(each.thread.pass, each.thread.block); });
    for (const auto& [block, text] : printed) {
      if (!is_too_late(state.pass, block)) result_.printed += text;
    }
    if (result_.printed.size() > max_printed_bytes)
      result_.printed.replace(max_printed_bytes, std::string::npos,
                              fmt::format("\n(printf is cut at {} KB)\n", max_printed_bytes >> 10));
  }

  static void run_side_by_side(std::list<Multiprocessor>& workers, LaunchState& state,
                               std::chrono::steady_clock::time_point until) {
    const auto work = [&](Multiprocessor* worker) {
      try {
        worker->run_blocks(until);
      } catch (...) {
        state.abandoned = true;
        throw;
      }
    };
    std::vector<std::future<void>> running;
    for (Multiprocessor& worker : workers)
      running.push_back(
          std::async(running.empty() ? std::launch::deferred : std::launch::async, work, &worker));
    for (std::future<void>& each : running) each.wait();
    for (std::future<void>& each : running) each.get();
  }

  // A pixel counts as unwritten if any of its colours is. Alpha is not shown.
  void find_writers() {
    const Array& out = arrays_.at(output_array);
    const std::size_t stamps = out.info.pixel_bytes >> out.grain;
    const std::size_t shown = out.info.pixel_bytes == 4 * out.info.element_bytes ? stamps * 3 / 4 : stamps;
    result_.writers.resize(pixels_in(output_array));
    for (std::size_t pixel = 0; pixel < result_.writers.size(); ++pixel) {
      const auto [least, most] = std::ranges::minmax(std::span(&out.stamps[pixel * stamps], shown));
      result_.writers[pixel] = most;
      if (least != 0 || out.is_written || result_.stopped) continue;
      ++result_.unwritten_pixels;
      result_.output_marks[pixel] |= bit_of(FindingKind::unwritten_output);
    }
  }

  const DeviceWork& work_;
  const SimulationOptions& options_;
  Precautions& precautions_;
  std::map<std::uint32_t, Array> arrays_;
  Simulation result_;
  std::uint32_t first_stamp_ = 1;
  std::uint64_t instructions_ = 0;
};

}  // namespace

Simulation simulate(const DeviceWork& work, const SimulationOptions& options) {
  for (Precautions precautions;;) {
    try {
      return Attempt(work, options, precautions).run();
    } catch (const StartAgain&) {
      continue;
    }
  }
}

}  // namespace ks::workbench
