#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <memory>

#include "core/image/buffer_pool.h"
#include "core/op/schedule.h"

// Checked calls and owned handles. Everything goes to the calling thread's own stream.
namespace ks::gpu {

// Throws Error for a failed status, after clearing CUDA's record of it. `doing` reads as "copying to the
// GPU".
void check(cudaError_t status, const char* doing);
// Makes the GPU unavailable from now on. Only the first cause is kept.
void note_context_lost(const char* cause);
inline void check_launch() {
  check(cudaGetLastError(), "starting a kernel");
}

struct LoadedKernel {
  bool can_begin_early = false;  // see launch_early
};

// CUDA loads a kernel when it is first used. This does so now, and adds the wait to `setup_times`.
LoadedKernel load_kernel(const void* kernel);
// Checks the launch of a variant's kernel, and adds it to the schedule if one is being recorded.
void check_launch(const void* kernel, const Launch& shape);

// A release can fail only when the context is already lost, and a destructor has nobody to tell.
template <auto release>
struct Release {
  template <class Object>
  void operator()(Object* handle) const noexcept {
    if (release(handle) != cudaSuccess) static_cast<void>(cudaGetLastError());
  }
};

template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<release>>;

using Event = Owned<cudaEvent_t, cudaEventDestroy>;
Event make_event();

BufferPool device_pool();
BufferPool pinned_pool();

// Queues a copy between two buffers of the same shape, each on the host or the device.
void queue_copy(const Buffer& from, const Buffer& to);
void queue_clear(const Buffer& buffer);
// `copy_to_device` and `copy_to_host` return once the host's memory is free to use.
void copy_to_device(const void* host, void* device, std::size_t bytes);
void copy_to_host(const void* device, void* host, std::size_t bytes);
void wait_for_stream();

int device_attribute(cudaDeviceAttr attribute);

class EventTimer {
 public:
  EventTimer();

  // Waits for what `work` queues, and returns the GPU's milliseconds for it.
  double time(const std::function<void()>& work);

 private:
  Event start_;
  Event stop_;
};

// Room for `count` objects in one row.
template <class T>
Buffer take_array(BufferPool& pool, std::size_t count) {
  return pool.take({static_cast<int>(count * sizeof(T)), 1});
}

template <class T>
T* array_in(const Buffer& buffer) {
  return reinterpret_cast<T*>(buffer.row(0));
}

}  // namespace ks::gpu
