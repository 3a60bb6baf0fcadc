// Runs a user's kernel through CUDA's driver API. A bad address spoils the whole process, which is why it is
// this one.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <ranges>

#include "helper/jobs.h"
#include "platform/library.h"
#include "workbench/messages/requests.h"

namespace ks::helper {
namespace {

using workbench::GpuReply;
using workbench::GpuRequest;
using Handle = void*;
using DeviceAddress = unsigned long long;

const platform::Library& driver() {
  static const platform::Library library = [] {
    try {
      return platform::Library("cuda", 1);
    } catch (const std::runtime_error&) {
      throw Error("no NVIDIA driver is installed");
    }
  }();
  return library;
}

// Throws Error unless the driver's function returns 0. The arguments must be of its parameters' own types.
template <class... Arguments>
void cuda(const char* name, Arguments... arguments) {
  const int status = driver().find<int(Arguments...)>(name)(arguments...);
  if (status == 0) return;
  constexpr int unsupported_ptx_version = 222;
  if (status == unsupported_ptx_version)
    throw Error("the NVIDIA driver is older than the compiler NVRTC; update the driver");
  const char* reason = nullptr;
  driver().find<int(int, const char**)>("cuGetErrorString")(status, &reason);
  throw Error(reason != nullptr ? reason : fmt::format("CUDA's error {}", status));
}

// Everything is freed after a run that has worked. After any other, the program ends this process.
class GpuRun {
 public:
  explicit GpuRun(GpuRequest request) : request_(std::move(request)) {}

  void run(GpuReply& reply) {
    Handle context = nullptr;
    cuda("cuDevicePrimaryCtxRetain", &context, 0);
    cuda("cuCtxSetCurrent", context);
    stream_ = made("cuStreamCreate", "cuStreamDestroy_v2", 0U);
    module_ = made("cuModuleLoadData", "cuModuleUnload", static_cast<const void*>(request_.ptx.c_str()));
    start_ = made("cuEventCreate", "cuEventDestroy_v2", 0U);
    end_ = made("cuEventCreate", "cuEventDestroy_v2", 0U);
    for (const GpuRequest::Array& array : request_.arrays) place(array);
    for (GpuRequest::Launch& launch : request_.launches) prepare(launch);
    reply.nanoseconds = nanoseconds_of([this] { launch_all(); });
    reply.output.resize(request_.arrays.at(1).bytes);
    cuda("cuMemcpyDtoH_v2", static_cast<void*>(reply.output.data()), addresses_.at(1), reply.output.size());
    if (request_.is_timed != 0) measure(reply);
    for (const std::function<void()>& release : std::views::reverse(releases_)) release();
  }

 private:
  template <class... Arguments>
  Handle made(const char* create, const char* destroy, Arguments... arguments) {
    Handle handle = nullptr;
    cuda(create, &handle, arguments...);
    releases_.emplace_back([=] { cuda(destroy, handle); });
    return handle;
  }

  DeviceAddress allocate(std::size_t bytes) {
    DeviceAddress address = 0;
    cuda("cuMemAlloc_v2", &address, std::max<std::size_t>(bytes, 1));
    releases_.emplace_back([=] { cuda("cuMemFree_v2", address); });
    return address;
  }

  void copy(DeviceAddress to, DeviceAddress from, std::size_t bytes) const {
    cuda("cuMemcpyDtoDAsync_v2", to, from, bytes, stream_);
  }

  // Memory that is never written holds zeros, as in the simulator.
  void place(const GpuRequest::Array& array) {
    DeviceAddress address = 0;
    std::size_t bytes = array.bytes;
    if (array.symbol.empty()) {
      address = allocate(bytes);
    } else {
      cuda("cuModuleGetGlobal_v2", &address, &bytes, module_, array.symbol.c_str());
    }
    addresses_.push_back(address);
    cuda("cuMemsetD8_v2", address, std::uint8_t{0}, bytes);
    if (!array.initial.empty())
      cuda("cuMemcpyHtoD_v2", address, static_cast<const void*>(array.initial.data()),
           std::min(array.initial.size(), bytes));
    if (request_.is_timed == 0 || array.is_refilled == 0) return;
    if (array.initial.empty()) {
      refills_.emplace_back([=, this] { cuda("cuMemsetD8Async", address, std::uint8_t{0}, bytes, stream_); });
      return;
    }
    const DeviceAddress first_contents = allocate(bytes);
    copy(first_contents, address, bytes);
    refills_.emplace_back([=, this] { copy(address, first_contents, bytes); });
  }

  void prepare(GpuRequest::Launch& launch) {
    cuda("cuModuleGetFunction", &functions_.emplace_back(), module_, launch.kernel.c_str());
    for (const GpuRequest::Pointer& pointer : launch.pointers) {
      const DeviceAddress address = addresses_.at(pointer.array) + pointer.offset;
      std::memcpy(&launch.arguments.at(pointer.argument).at(pointer.place), &address, sizeof(address));
    }
  }

  void launch_all() {
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      GpuRequest::Launch& launch = request_.launches[i];
      std::vector<void*> arguments;
      arguments.reserve(launch.arguments.size());
      for (std::string& argument : launch.arguments) arguments.push_back(argument.data());
      const auto side = [&](std::size_t index) { return static_cast<unsigned>(launch.sides.at(index)); };
      cuda("cuLaunchKernel", functions_[i], side(0), side(1), side(2), side(3), side(4), side(5), side(6),
           stream_, arguments.data(), static_cast<void**>(nullptr));
    }
  }

  std::uint64_t nanoseconds_of(const std::function<void()>& work) const {
    cuda("cuEventRecord", start_, stream_);
    work();
    cuda("cuEventRecord", end_, stream_);
    cuda("cuEventSynchronize", end_);
    float milliseconds = 0;
    cuda("cuEventElapsedTime", &milliseconds, start_, end_);
    return static_cast<std::uint64_t>(milliseconds * 1e6);
  }

  // As for the built-in variants: the median over replays of a graph that holds 20 runs.
  std::uint64_t warm_nanoseconds_of(const std::function<void()>& work) {
    constexpr int runs = 20;
    cuda("cuStreamBeginCapture_v2", stream_, 0);
    for (int run = 0; run < runs; ++run) work();
    Handle graph = nullptr;
    cuda("cuStreamEndCapture", stream_, &graph);
    releases_.emplace_back([=] { cuda("cuGraphDestroy", graph); });
    Handle replay = made("cuGraphInstantiateWithFlags", "cuGraphExecDestroy", graph, 0ULL);
    std::array<std::uint64_t, 9> times{};
    for (std::uint64_t& time : times)
      time = nanoseconds_of([&] { cuda("cuGraphLaunch", replay, stream_); }) / runs;
    std::ranges::sort(times);
    return times[times.size() / 2];
  }

  void measure(GpuReply& reply) {
    const auto run_again = [this] {
      for (const std::function<void()>& refill : refills_) refill();
      launch_all();
    };
    constexpr std::uint64_t too_slow_to_replay = 3'000'000;
    constexpr std::uint64_t too_slow_to_repeat = 500'000'000;
    if (reply.nanoseconds < too_slow_to_repeat) reply.nanoseconds = nanoseconds_of(run_again);
    if (reply.nanoseconds < too_slow_to_replay) reply.nanoseconds = warm_nanoseconds_of(run_again);
    const std::size_t bytes = request_.arrays.front().bytes;
    const DeviceAddress spare = allocate(bytes);
    reply.copy_nanoseconds = warm_nanoseconds_of([&] { copy(spare, addresses_.front(), bytes); });
  }

  GpuRequest request_;
  Handle stream_ = nullptr;
  Handle module_ = nullptr;
  Handle start_ = nullptr;
  Handle end_ = nullptr;
  std::vector<Handle> functions_;
  std::vector<DeviceAddress> addresses_;
  std::vector<std::function<void()>> refills_;
  std::vector<std::function<void()>> releases_;
};

}  // namespace

std::string answer_gpu(std::string_view request, std::FILE* /*file*/) {
  auto wanted = workbench::unpacked<GpuRequest>(request);
  GpuReply reply;
  try {
    cuda("cuInit", 0U);
    std::array<char, 256> name{};
    cuda("cuDeviceGetName", name.data(), static_cast<int>(name.size()), 0);
    reply.gpu_name = name.data();
    if (!wanted.launches.empty()) GpuRun(std::move(wanted)).run(reply);
  } catch (const Error& error) {
    reply.problem = error.what();
  }
  return packed(std::move(reply));
}

}  // namespace ks::helper
