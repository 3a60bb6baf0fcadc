add_library(ks_gpu STATIC variants.cpp)
target_link_libraries(ks_gpu PUBLIC ks_core)

if(KERNELSCOPE_HAS_CUDA)
  target_sources(ks_gpu PRIVATE
    device_tracker.cpp
    interop.cpp
    pixel_kernels.cu
    processor.cpp
    runtime.cpp
    status.cpp
    textbook/blur.cu
    textbook/equalize.cu
    textbook/hog.cu
    textbook/lbp.cu
    textbook/track.cu
    tuned/blur.cu
    tuned/blur_3x3.cu
    tuned/equalize.cu
    tuned/hog_blocks.cu
    tuned/hog_cells.cu
    tuned/lbp.cu
    tuned/lbp_3x3.cu
    tuned/robust_track.cu
    tuned/track.cu)
  target_compile_definitions(ks_gpu PRIVATE KS_HAS_CUDA)
  target_include_directories(ks_gpu SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  target_sources(ks_gpu PRIVATE absent.cpp)
  target_compile_definitions(ks_gpu PRIVATE KS_NO_CUDA_REASON="${KERNELSCOPE_NO_CUDA_REASON}")
endif()
