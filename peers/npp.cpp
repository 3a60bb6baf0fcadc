#include <nppi_filtering_functions.h>

#include <array>
#include <vector>

#include "core/base/error.h"
#include "core/operations/blur.h"
#include "core/operations/convolve.h"
#include "gpu/runtime/runtime.h"
#include "peers/gpu_peers.h"

namespace ks::peers {
namespace {

struct Stream {
  NppStreamContext context{};

  Stream() {
    context.hStream = cudaStreamPerThread;
    context.nMultiProcessorCount = gpu::device_attribute(cudaDevAttrMultiProcessorCount);
    context.nMaxThreadsPerMultiProcessor = gpu::device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    context.nMaxThreadsPerBlock = gpu::device_attribute(cudaDevAttrMaxThreadsPerBlock);
    context.nSharedMemPerBlock = gpu::device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
    context.nCudaDevAttrComputeCapabilityMajor = gpu::device_attribute(cudaDevAttrComputeCapabilityMajor);
    context.nCudaDevAttrComputeCapabilityMinor = gpu::device_attribute(cudaDevAttrComputeCapabilityMinor);
    // Otherwise NPP hands the borders to streams of its own, in a way that a graph cannot record.
    context.nStreamFlags = cudaStreamNonBlocking;
  }
};

struct Filter : Stream {
  Buffer weights;
};

const Filter& filter_of(const Run& run) {
  auto& filter = run.state<Filter>();
  if (!filter.weights) {
    // NPP flips its kernel.
    const std::vector<double>& weights = run.parameters.as<ConvolveParameters>().weights.values;
    const std::vector<Npp32s> flipped(weights.rbegin(), weights.rend());
    BufferPool own = gpu::device_pool();
    filter.weights = gpu::take_array<Npp32s>(own, flipped.size());
    gpu::copy_to_device(flipped.data(), filter.weights.row(0), flipped.size() * sizeof(Npp32s));
  }
  return filter;
}

void check(NppStatus status) {
  if (status != NPP_SUCCESS) throw Error("NPP failed with status " + std::to_string(status));
}

}  // namespace

void npp_convolve(const Run& run) {
  const auto& convolve = run.parameters.as<ConvolveParameters>();
  const auto [width, height] = convolve.weights.size;
  const Filter& filter = filter_of(run);
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const NppiSize size{input.width, input.height};
  check(nppiFilterBorder_8u_C1R_Ctx(
      input.data, static_cast<int>(input.pitch), size, {0, 0}, output.data, static_cast<int>(output.pitch),
      size, gpu::array_in<Npp32s>(filter.weights), {width, height}, {width / 2, height / 2},
      static_cast<Npp32s>(divisor_of(convolve)), NPP_BORDER_REPLICATE, filter.context));
}

void npp_convolve_inside(const Run& run) {
  constexpr int margin = 64;  // keeps the rows aligned, as NPP's quickest kernels want them
  const auto& convolve = run.parameters.as<ConvolveParameters>();
  const auto [width, height] = convolve.weights.size;
  const Filter& filter = filter_of(run);
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  check(nppiFilter_8u_C1R_Ctx(input.row(height / 2) + margin, static_cast<int>(input.pitch),
                              output.row(height / 2) + margin, static_cast<int>(output.pitch),
                              {input.width - 2 * margin, input.height - height + 1},
                              gpu::array_in<Npp32s>(filter.weights), {width, height}, {width / 2, height / 2},
                              static_cast<Npp32s>(divisor_of(convolve)), filter.context));
}

void npp_blur(const Run& run) {
  constexpr std::array masks{NPP_MASK_SIZE_3_X_3,  NPP_MASK_SIZE_5_X_5,   NPP_MASK_SIZE_7_X_7,
                             NPP_MASK_SIZE_9_X_9,  NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13,
                             NPP_MASK_SIZE_15_X_15};
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const NppiSize size{input.width, input.height};
  const auto filter =
      input.channels == 1 ? nppiFilterGaussBorder_8u_C1R_Ctx : nppiFilterGaussBorder_8u_C3R_Ctx;
  check(filter(input.data, static_cast<int>(input.pitch), size, {0, 0}, output.data,
               static_cast<int>(output.pitch), size,
               masks.at(blur_taps(run.parameters.as<BlurParameters>()).radius - 1), NPP_BORDER_REPLICATE,
               run.state<Stream>().context));
}

}  // namespace ks::peers
