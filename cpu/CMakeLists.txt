find_package(TBB REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

set(simd_sources simd/blur.cpp simd/equalize.cpp simd/grey.cpp simd/hog.cpp simd/lbp.cpp simd/robust_track.cpp
                 simd/track.cpp)
add_library(ks_cpu STATIC
  bands.cpp
  classic_tracker.cpp
  processor.cpp
  robust_tracker.cpp
  textbook/blur.cpp
  textbook/equalize.cpp
  textbook/hog.cpp
  textbook/lbp.cpp
  textbook/robust_track.cpp
  textbook/track.cpp
  variants.cpp
  ${simd_sources})
target_link_libraries(ks_cpu PUBLIC ks_core PkgConfig::highway PRIVATE TBB::tbb)

# These let the compiler vectorise roots and comparisons, and change no result.
set_source_files_properties(robust_tracker.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")

# Highway's one-lane fallback cannot split a lane, so the oldest instruction set is SSSE3.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set_source_files_properties(${simd_sources} PROPERTIES COMPILE_OPTIONS -mssse3)
endif()
