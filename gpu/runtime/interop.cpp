#include "gpu/runtime/interop.h"

#include <cuda_gl_interop.h>

#include <optional>
#include <stdexcept>

#include "gpu/runtime/pixel_kernels.h"
#include "gpu/runtime/runtime.h"

namespace ks::gpu {
namespace {

using Registration = Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource>;

cudaError_t unmap(cudaGraphicsResource_t resource) {
  return cudaGraphicsUnmapResources(1, &resource, cudaStreamPerThread);
}

// Lets a kernel write to a texture's array.
class ArraySurface {
 public:
  explicit ArraySurface(cudaArray_t array) {
    cudaResourceDesc description{};
    description.resType = cudaResourceTypeArray;
    description.res.array.array = array;
    check(cudaCreateSurfaceObject(&object_, &description), "mapping a texture");
  }
  ArraySurface(const ArraySurface&) = delete;
  ArraySurface& operator=(const ArraySurface&) = delete;
  ~ArraySurface() {
    if (cudaDestroySurfaceObject(object_) != cudaSuccess) static_cast<void>(cudaGetLastError());
  }

  cudaSurfaceObject_t object() const { return object_; }

 private:
  cudaSurfaceObject_t object_ = 0;
};

class Shared final : public SharedWithGl {
 public:
  enum class Kind : std::uint8_t { texture, buffer };

  Shared(Registration registration, Kind kind) : registration_(std::move(registration)), kind_(kind) {}

  void take() override {
    if (mapping_) return;
    cudaGraphicsResource_t resource = registration_.get();
    check(cudaGraphicsMapResources(1, &resource, cudaStreamPerThread), "mapping an OpenGL object");
    mapping_.reset(resource);
  }

  double write(const Buffer& buffer) override {
    const double milliseconds = timer_.time([&] {
      take();
      if (kind_ == Kind::texture) {
        write_texture(buffer);
      } else {
        write_buffer(buffer);
      }
    });
    surface_.reset();
    // OpenGL waits for the unmapping by itself. Timing it too would make us wait, for 0.3 ms with a buffer.
    check(unmap(mapping_.release()), "unmapping an OpenGL object");
    return milliseconds;
  }

 private:
  void write_texture(const Buffer& buffer) {
    cudaArray_t array = nullptr;
    check(cudaGraphicsSubResourceGetMappedArray(&array, registration_.get(), 0, 0), "mapping a texture");
    if (buffer.shape().channels == 3)
      return queue_add_alpha(buffer.pixels(), surface_.emplace(array).object());
    check(cudaMemcpy2DToArrayAsync(array, 0, 0, buffer.row(0), buffer.pitch(), buffer.shape().row_bytes(),
                                   buffer.shape().height, cudaMemcpyDeviceToDevice, cudaStreamPerThread),
          "copying into a texture");
  }

  void write_buffer(const Buffer& buffer) {
    void* target = nullptr;
    std::size_t room = 0;
    check(cudaGraphicsResourceGetMappedPointer(&target, &room, registration_.get()),
          "mapping an OpenGL buffer");
    if (room < buffer.shape().bytes()) throw std::logic_error("the OpenGL buffer is too small");
    const std::size_t row_bytes = buffer.shape().row_bytes();
    check(cudaMemcpy2DAsync(target, row_bytes, buffer.row(0), buffer.pitch(), row_bytes,
                            buffer.shape().height, cudaMemcpyDeviceToDevice, cudaStreamPerThread),
          "copying into an OpenGL buffer");
  }

  Registration registration_;
  Owned<cudaGraphicsResource_t, unmap> mapping_;
  Kind kind_;
  std::optional<ArraySurface> surface_;  // until the kernel that writes through it has ended
  EventTimer timer_;
};

}  // namespace

std::unique_ptr<SharedWithGl> share_texture(unsigned name) {
  cudaGraphicsResource_t resource = nullptr;
  check(cudaGraphicsGLRegisterImage(
            &resource, name, GL_TEXTURE_2D,
            cudaGraphicsRegisterFlagsWriteDiscard | cudaGraphicsRegisterFlagsSurfaceLoadStore),
        "sharing a texture with OpenGL");
  return std::make_unique<Shared>(Registration(resource), Shared::Kind::texture);
}

std::unique_ptr<SharedWithGl> share_buffer(unsigned name) {
  cudaGraphicsResource_t resource = nullptr;
  check(cudaGraphicsGLRegisterBuffer(&resource, name, cudaGraphicsRegisterFlagsWriteDiscard),
        "sharing a buffer with OpenGL");
  return std::make_unique<Shared>(Registration(resource), Shared::Kind::buffer);
}

}  // namespace ks::gpu
