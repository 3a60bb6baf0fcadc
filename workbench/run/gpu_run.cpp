#include "workbench/run/gpu_run.h"

#include <fmt/core.h>

#include "core/base/bytes.h"
#include "workbench/messages/requests.h"
#include "workbench/ptx/addresses.h"
#include "workbench/run/helper_call.h"

namespace ks::workbench {
namespace {

// The driver reserves address space far beyond any memory.
constexpr std::size_t gpu_address_space = std::size_t{1} << 47;

GpuReply ask_gpu(GpuRequest request, std::chrono::milliseconds deadline, const std::stop_token& stop) {
  // One request at a time: a second helper would take as much GPU memory again, and disturb the times.
  static std::timed_mutex mutex;
  static std::unique_ptr<platform::Helper> helper;
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) throw_if_stopped(stop);
  if (!helper) helper = std::make_unique<platform::Helper>(platform::helper_program(), "gpu");
  const std::optional<std::string> answer =
      answer_of(*helper, "the kernel on the GPU",
                {packed(std::move(request)), nullptr, deadline, gpu_address_space}, stop);
  if (!answer)
    throw Error(fmt::format(
        "the kernel was stopped after {:g} s on the GPU; the simulator shows which loop does not end",
        std::chrono::duration<double>(deadline).count()));
  auto reply = unpacked<GpuReply>(*answer);
  // After a fault, CUDA fails for the rest of that process.
  if (!reply.problem.empty()) helper.reset();
  return reply;
}

// The probe has put the simulator's addresses among the arguments.
std::vector<GpuRequest::Pointer> pointers_in(const std::vector<std::string>& arguments, std::size_t arrays) {
  std::vector<GpuRequest::Pointer> pointers;
  for (std::size_t argument = 0; argument < arguments.size(); ++argument) {
    for (std::size_t place = 0; place + 8 <= arguments[argument].size(); place += 8) {
      const std::uint64_t word = unsigned_in(std::string_view(arguments[argument]).substr(place, 8), false);
      const std::uint32_t array = array_at(word);
      if (array >= first_buffer && array < first_buffer + arrays)
        pointers.push_back({argument, place, array - first_buffer, word - address_of(array)});
    }
  }
  return pointers;
}

GpuRequest request_for(const KernelRun& run, const Plan& plan) {
  const Build& build = run.kernel->build(BuildKind::optimised, run.stop);
  GpuRequest request{build.ptx};
  for (DeviceArray& array : arrays_for(*run.kernel, plan, run.picture)) {
    const bool is_output = request.arrays.size() == 1;
    const bool is_refilled = array.is_written && (is_output || array.initial.empty());
    request.arrays.push_back({"", array.info.bytes, std::move(array.initial), is_refilled ? 1U : 0U});
  }
  for (std::size_t i = 0; i < plan.launches.size(); ++i) {
    const auto& [pass, program, arguments] = plan.launches[i];
    request.launches.push_back({build.kernels.at(i),
                                {pass.grid.x, pass.grid.y, pass.grid.z, pass.block.x, pass.block.y,
                                 pass.block.z, pass.dynamic_shared_bytes},
                                arguments,
                                pointers_in(arguments, request.arrays.size())});
  }
  for (const DeviceArray& buffer : plan.buffers) {
    if (const std::optional<std::size_t> constant = constant_named(build.module, buffer.info.name))
      request.arrays.push_back({build.module.variables[*constant].symbol, buffer.info.bytes, buffer.initial});
  }
  for (const Variable& variable : build.module.variables) {
    // A kernel that counts in a __device__ variable expects it to start afresh.
    if (variable.info.space == Space::global && variable.initial.empty() && !variable.symbol.starts_with('$'))
      request.arrays.push_back({variable.symbol, variable.info.bytes, "", 1});
  }
  return request;
}

}  // namespace

const std::string& why_no_gpu() {
  static const std::string reason = [] {
    try {
      return ask_gpu({}, std::chrono::seconds(60), {}).problem;
    } catch (const Error& error) {
      return std::string(error.what());
    }
  }();
  return reason;
}

GpuResult run_on_gpu(const KernelRun& run, GpuTiming timing, std::chrono::milliseconds deadline) {
  if (!why_no_gpu().empty())
    throw Error(fmt::format("the kernel cannot run on a GPU: {}; use the simulator", why_no_gpu()));
  const Plan plan = run.plan();
  GpuRequest request = request_for(run, plan);
  request.is_timed = timing == GpuTiming::warm ? 1 : 0;
  const GpuReply reply = ask_gpu(std::move(request), deadline, run.stop);
  if (!reply.problem.empty()) throw Error(fmt::format("on the GPU: {}", reply.problem));
  if (reply.output.size() != plan.output.bytes())
    throw Error("kernelscope-helper is of another version; install KernelScope again");
  return {copy_of(plan.output, reply.output.data(), static_cast<std::ptrdiff_t>(plan.output.row_bytes())),
          reply.gpu_name, static_cast<double>(reply.nanoseconds) / 1e6,
          static_cast<double>(reply.copy_nanoseconds) / 1e6};
}

}  // namespace ks::workbench
