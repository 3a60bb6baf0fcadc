#include "gpu/runtime/runtime.h"

#include <fmt/core.h>

#include <algorithm>

#include <array>

#include "core/base/error.h"
#include "gpu/runtime/kernel_times.h"

namespace ks::gpu {
namespace {

std::byte* allocate_device(std::size_t bytes) {
  void* block = nullptr;
  const Stopwatch allocating;
  check(cudaMalloc(&block, bytes), "allocating GPU memory");
  setup_times().allocate += allocating.milliseconds();
  return static_cast<std::byte*>(block);
}

std::byte* allocate_pinned(std::size_t bytes) {
  void* block = nullptr;
  check(cudaMallocHost(&block, bytes), "allocating pinned memory");
  return static_cast<std::byte*>(block);
}

KernelFigures figures_of(const void* kernel, const Launch& shape) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "asking about a kernel");
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, shape.threads(), shape.shared_bytes),
        "asking about a kernel");
  // A warp that is partly empty takes a whole warp's room.
  const int resident = blocks * round_up(shape.threads(), device_attribute(cudaDevAttrWarpSize));
  return {
      .registers = attributes.numRegs,
      .shared_bytes = static_cast<int>(attributes.sharedSizeBytes) + shape.shared_bytes,
      .resident_blocks = blocks,
      .occupancy = static_cast<double>(resident) / device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor)};
}

}  // namespace

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());
  const std::string failure = fmt::format("CUDA failed while {}: {}", doing, cudaGetErrorString(status));
  if (status == cudaErrorMemoryAllocation)
    throw OutOfGpuMemory(failure + "; close other programs or choose a CPU variant");
  // After one of these, every later call of the process fails too.
  constexpr std::array fatal{cudaErrorIllegalAddress,     cudaErrorLaunchTimeout,
                             cudaErrorLaunchFailure,      cudaErrorAssert,
                             cudaErrorHardwareStackError, cudaErrorIllegalInstruction,
                             cudaErrorMisalignedAddress,  cudaErrorInvalidAddressSpace,
                             cudaErrorInvalidPc,          cudaErrorECCUncorrectable};
  if (std::ranges::count(fatal, status) > 0) note_context_lost(cudaGetErrorString(status));
  throw Error(failure);
}

void check_launch(const void* kernel, const Launch& shape) {
  const cudaError_t status = cudaGetLastError();
  if (status == cudaErrorLaunchOutOfResources) {
    throw Error(fmt::format(
        "a block of {}x{} threads needs more registers than this GPU has for {}; use a smaller block",
        shape.block.width, shape.block.height, shape.kernel));
  }
  check(status, "starting a kernel");
  KernelMarks::mark(shape.kernel);
  if (ScheduleRecording* recording = ScheduleRecording::current())
    recording->add(shape, [kernel](const Launch& launch) { return figures_of(kernel, launch); });
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return Event(event);
}

BufferPool device_pool() {
  return BufferPool(Memory::device, allocate_device,
                    [](std::byte* block) noexcept { Release<cudaFree>()(block); });
}

BufferPool pinned_pool() {
  return BufferPool(Memory::host, allocate_pinned,
                    [](std::byte* block) noexcept { Release<cudaFreeHost>()(block); });
}

void queue_copy(const Buffer& from, const Buffer& to) {
  check(cudaMemcpyAsync(to.row(0), from.row(0), from.pitch() * from.shape().height, cudaMemcpyDefault,
                        cudaStreamPerThread),
        "copying a picture");
}

void queue_clear(const Buffer& buffer) {
  check(cudaMemsetAsync(buffer.row(0), 0, buffer.pitch() * buffer.shape().height, cudaStreamPerThread),
        "clearing GPU memory");
}

void copy_to_device(const void* host, void* device, std::size_t bytes) {
  check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread),
        "copying to the GPU");
  wait_for_stream();
}

void copy_to_host(const void* device, void* host, std::size_t bytes) {
  check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread),
        "copying from the GPU");
  wait_for_stream();
}

void wait_for_stream() {
  check(cudaStreamSynchronize(cudaStreamPerThread), "running on the GPU");
}

int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, 0), "asking about the GPU");
  return value;
}

EventTimer::EventTimer() : start_(make_event()), stop_(make_event()) {}

double EventTimer::time(const std::function<void()>& work) {
  check(cudaEventRecord(start_.get(), cudaStreamPerThread), "timing");
  work();
  check(cudaEventRecord(stop_.get(), cudaStreamPerThread), "timing");
  check(cudaEventSynchronize(stop_.get()), "running on the GPU");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "timing");
  return milliseconds;
}

}  // namespace ks::gpu
