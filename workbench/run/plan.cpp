#include "workbench/run/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/bytes.h"
#include "core/operations/blur.h"
#include "workbench/ptx/addresses.h"
#include "workbench/run/pictures.h"
#include "workbench/source/probe.h"

namespace ks::workbench {
namespace {

constexpr std::uint32_t probe_bytes = 1 << 20;
constexpr std::uint32_t max_constant_bytes = 64 << 10;

template <class Value>
std::string bytes_of_value(Value value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

void add_variables(DeviceWork& work, const Module& module) {
  std::uint64_t constant_bytes = 0;
  for (std::size_t i = 0; i < module.variables.size(); ++i) {
    const Variable& variable = module.variables[i];
    if (variable.info.space == Space::shared) continue;
    DeviceArray& array = work.arrays[array_of(module, i)] = {variable.info, variable.initial};
    if (variable.info.space == Space::constant) constant_bytes += variable.info.bytes;
    if (constant_bytes > max_constant_bytes)
      throw SourceError(
          0, fmt::format("a GPU has {} KB of constant memory, and {} does not fit; use a //@ buffer",
                         max_constant_bytes >> 10, variable.info.name));
    for (const Variable::Pointer& pointer : variable.pointers) {
      const auto target = std::ranges::find(module.variables, pointer.target, &Variable::symbol);
      if (target != module.variables.end())
        array.initial.replace(
            pointer.place, 8,
            bytes_of_value(address_of(array_of(module, target - module.variables.begin())) + pointer.addend));
    }
  }
}

// What the probe has written: its numbers in the first half of its output, and the arguments in the second.
class ProbeOutput {
 public:
  ProbeOutput(const UserKernel& kernel, const Shape& input, std::span<const double> sliders,
              const std::stop_token& stop) {
    DeviceWork work;
    add_variables(work, kernel.build(BuildKind::optimised, stop).module);
    const auto slider_bytes = static_cast<std::uint32_t>(sliders.size_bytes());
    work.arrays[first_buffer] = {{.bytes = slider_bytes, .pixel_bytes = 8},
                                 {reinterpret_cast<const char*>(sliders.data()), slider_bytes}};
    work.arrays[first_buffer + 1] = {{.bytes = probe_bytes, .pixel_bytes = 8}};
    const std::uint64_t output = address_of(first_buffer + 1);
    work.launches = {{{},
                      kernel.program(BuildKind::optimised, std::string(probe_kernel), stop),
                      {bytes_of_value(output), bytes_of_value(output + probe_bytes / 2),
                       bytes_of_value(address_of(first_buffer)), bytes_of_value(input.width),
                       bytes_of_value(input.height), bytes_of_value(input.channels)}}};
    Simulation run = simulate(work, {.stop = stop});
    if (run.stopped)
      throw SourceError(run.evidence.at(0).line, "an expression of a //@ line cannot be worked out");
    bytes_ = std::move(run.output);
  }

  double number() {
    double value = 0;
    if (next_number_ + sizeof(value) <= probe_bytes / 2)
      std::memcpy(&value, &bytes_[next_number_], sizeof(value));
    next_number_ += sizeof(value);
    return value;
  }

  std::uint32_t count(int line, std::string_view what, double least, double most) {
    const double value = std::trunc(number());
    if (std::isnan(value) || value < least || value > most)
      throw SourceError(
          line, fmt::format("{} is {:.0f}, and must be from {:.0f} to {:.0f}", what, value, least, most));
    return static_cast<std::uint32_t>(value);
  }

  std::string argument() {
    const std::size_t size = std::min<std::size_t>(number_at(bytes_, next_argument_, 4, false), 4096);
    const std::size_t start = std::min(next_argument_ + probe_word_bytes, bytes_.size());
    next_argument_ = start + round_up(size, probe_word_bytes);
    return bytes_.substr(start, size);
  }

 private:
  std::string bytes_;
  std::size_t next_number_ = 0;
  std::size_t next_argument_ = probe_bytes / 2;
};

std::vector<double> gaussian_weights(int line, std::uint32_t size, std::uint32_t count) {
  if (size % 2 == 0 || (count != size && count != size * size))
    throw SourceError(
        line, fmt::format("gaussian(N) takes an odd N, and fills N or N * N elements; here N is {}, for {}",
                          size, count));
  const BlurTaps taps = blur_taps({.size = static_cast<int>(size)});
  std::vector<double> weights(count);
  for (std::uint32_t i = 0; i < count; ++i)
    weights[i] = taps.weights[i % size] / 256.0 * (count == size ? 1 : taps.weights[i / size] / 256.0);
  return weights;
}

DeviceArray plan_buffer(const BufferDirective& buffer, ProbeOutput& probe) {
  const std::uint32_t element = buffer.type == "uchar" ? 1 : 4;
  const std::uint32_t count = probe.count(buffer.line, "the count of " + buffer.name, 1,
                                          static_cast<double>(max_device_bytes) / element);
  ElementKind kind = buffer.type == "int" ? ElementKind::signed_whole : ElementKind::whole;
  if (buffer.type == "float") kind = ElementKind::real;
  DeviceArray array{{buffer.name, Space::global, count * element, element, kind, {count}},
                    "",
                    buffer.contents != Contents::unwritten};
  std::vector<double> values(buffer.values.size());
  if (buffer.contents == Contents::gaussian) {
    values = gaussian_weights(buffer.line,
                              probe.count(buffer.line, "the Gaussian's size", 1, BlurTaps::max_size), count);
  } else {
    std::ranges::generate(values, [&] { return probe.number(); });
  }
  if (values.size() > count)
    throw SourceError(buffer.line,
                      fmt::format("{} values do not fit {}", values.size(), array.info.declaration()));
  for (const double value : values)
    array.initial += kind == ElementKind::real
                         ? bytes_of_value(static_cast<float>(value))
                         : bytes_of_value(std::llrint(std::trunc(value))).substr(0, element);
  return array;
}

KernelLaunch plan_launch(const LaunchDirective& launch, std::size_t arguments, ProbeOutput& probe) {
  constexpr std::uint32_t max_block_threads = 1024;
  const int line = launch.line;
  KernelLaunch planned{{launch.kernel, line}, nullptr, {}};
  Pass& pass = planned.pass;
  pass.block = {probe.count(line, "the block's width", 1, max_block_threads),
                probe.count(line, "the block's height", 1, max_block_threads),
                probe.count(line, "the block's depth", 1, 64)};
  if (pass.block.count() > max_block_threads)
    throw SourceError(line, fmt::format("a block of {} has {} threads, and a GPU allows {}",
                                        pass.block.text(), pass.block.count(), max_block_threads));
  pass.grid = {probe.count(line, "the grid's width", 1, max_threads),
               probe.count(line, "the grid's height", 1, 65535),
               probe.count(line, "the grid's depth", 1, 65535)};
  pass.dynamic_shared_bytes = probe.count(line, "the number of shared bytes", 0, Program::max_shared_bytes);
  while (planned.arguments.size() < arguments) planned.arguments.push_back(probe.argument());
  return planned;
}

Comparison plan_comparison(const CompareDirective& compare, ProbeOutput& probe) {
  Comparison comparison{compare.line, compare.operation};
  for (const CompareDirective::Flag& flag : compare.flags)
    comparison.flags.emplace_back(
        flag.name, flag.is_expression ? fmt::format("{}", static_cast<float>(probe.number())) : flag.value);
  comparison.within = probe.number();
  comparison.margin = static_cast<int>(probe.count(compare.line, "the margin", 0, max_side));
  return comparison;
}

void check_totals(const Plan& plan, const Module& module) {
  std::uint64_t bytes = plan.input.bytes() + plan.output.bytes();
  for (const DeviceArray& buffer : plan.buffers) bytes += buffer.info.bytes;
  for (const Variable& variable : module.variables) bytes += variable.info.bytes;
  if (bytes > max_device_bytes)
    throw SourceError(0, fmt::format("the pictures and buffers take {} MB, and the limit is {} MB; crop the "
                                     "picture, or use smaller buffers",
                                     bytes >> 20, max_device_bytes >> 20));
  double threads = 0;
  for (const KernelLaunch& launch : plan.launches) {
    threads += static_cast<double>(launch.pass.grid.count()) * static_cast<double>(launch.pass.block.count());
    if (threads > max_threads)
      throw SourceError(launch.pass.line, fmt::format("this makes {:.0f} threads, and the limit is {}; is "
                                                      "the grid counted in threads, not in blocks?",
                                                      threads, max_threads));
  }
}

DeviceArray picture_array(const char* name, const Shape& shape) {
  return {{name,
           Space::global,
           static_cast<std::uint32_t>(shape.bytes()),
           static_cast<std::uint32_t>(bytes_of(shape.type)),
           shape.type == ValueType::f32 ? ElementKind::real : ElementKind::whole,
           {static_cast<std::uint32_t>(shape.values())},
           0,
           static_cast<std::uint32_t>(shape.width),
           static_cast<std::uint32_t>(shape.pixel_bytes())}};
}

}  // namespace

Plan plan_run(const UserKernel& kernel, Size picture, std::span<const double> sliders,
              const std::stop_token& stop) {
  const Directives& directives = kernel.directives();
  const Build& build = kernel.build(BuildKind::optimised, stop);
  const Shape input = directives.input.shape_of(picture);
  ProbeOutput probe(kernel, input, sliders, stop);
  const int line = directives.output.line;
  const Size size{static_cast<int>(probe.count(line, "the output's width", 1, max_side)),
                  static_cast<int>(probe.count(line, "the output's height", 1, max_side))};
  if (directives.output_contents == Contents::input && size != picture)
    throw SourceError(line, "an output that starts as the input must have its size");
  Plan plan{input, directives.output.shape_of(size)};
  for (const BufferDirective& buffer : directives.buffers) plan.buffers.push_back(plan_buffer(buffer, probe));
  for (std::size_t i = 0; i < directives.launches.size(); ++i) {
    const auto function = build.module.functions.find(build.kernels.at(i));
    if (function == build.module.functions.end())
      throw SourceError(directives.launches[i].line, "this kernel is declared, but not defined");
    plan.launches.push_back(plan_launch(directives.launches[i], function->second.parameters.size(), probe));
  }
  if (directives.compare) plan.comparison = plan_comparison(*directives.compare, probe);
  check_totals(plan, build.module);
  return plan;
}

std::optional<std::size_t> constant_named(const Module& module, const std::string& name) {
  const auto found = std::ranges::find_if(module.variables, [&](const Variable& each) {
    return each.info.space == Space::constant && each.info.name == name;
  });
  return found == module.variables.end() ? std::nullopt : std::optional(found - module.variables.begin());
}

std::vector<DeviceArray> arrays_for(const UserKernel& kernel, const Plan& plan, const Buffer& picture) {
  const Contents contents = kernel.directives().output_contents;
  std::vector arrays{picture_array("in", plan.input), picture_array("out", plan.output)};
  arrays[0].initial = packed_picture(picture, plan.input);
  if (contents == Contents::input) arrays[1].initial = packed_picture(picture, plan.output);
  arrays[1].is_written = contents != Contents::unwritten;
  arrays.insert(arrays.end(), plan.buffers.begin(), plan.buffers.end());
  return arrays;
}

DeviceWork work_for(const UserKernel& kernel, BuildKind kind, const Plan& plan, const Buffer& picture,
                    const std::stop_token& stop) {
  const Build& build = kernel.build(kind, stop);
  DeviceWork work{{}, plan.launches};
  add_variables(work, build.module);
  std::uint32_t number = first_buffer;
  for (DeviceArray& array : arrays_for(kernel, plan, picture)) work.arrays[number++] = std::move(array);
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const DeviceArray& buffer = plan.buffers[i];
    const std::optional<std::size_t> variable = constant_named(build.module, buffer.info.name);
    if (!variable) continue;
    DeviceArray& constant = work.arrays.at(array_of(build.module, *variable));
    if (buffer.info.bytes > constant.info.bytes)
      throw SourceError(kernel.directives().buffers[i].line,
                        fmt::format("{} has {} bytes, and the __constant__ array of that name only {}",
                                    buffer.info.declaration(), buffer.info.bytes, constant.info.bytes));
    constant.initial = buffer.initial;
  }
  for (std::size_t i = 0; i < work.launches.size(); ++i) {
    KernelLaunch& launch = work.launches[i];
    launch.program = kernel.program(kind, build.kernels.at(i), stop);
    if (const std::uint32_t bytes = launch.program->shared_bytes + launch.pass.dynamic_shared_bytes;
        bytes > Program::max_shared_bytes)
      throw SourceError(launch.pass.line,
                        fmt::format("this asks for {} bytes of shared memory, and a block has {} KB", bytes,
                                    Program::max_shared_bytes >> 10));
  }
  return work;
}

}  // namespace ks::workbench
