ks_find_sources(sources .)
ks_find_sources(simd_sources simd)
ks_library(ks_cpu ${sources})
target_compile_options(ks_cpu PRIVATE ${ks_eager_inlining})
# LIBLINEAR is loaded when something is trained, because the BLAS that it links may start threads.
file(REAL_PATH ${LIBLINEAR_LIBRARY} liblinear_file)
set(liblinear_major 0) # a DLL has no version in its name
if(liblinear_file MATCHES "\\.so\\.([0-9]+)")
  set(liblinear_major ${CMAKE_MATCH_1})
endif()
file(CONFIGURE OUTPUT generated/liblinear_major.h CONTENT "constexpr int liblinear_major = ${liblinear_major};\n")
target_include_directories(ks_cpu SYSTEM PRIVATE ${LIBLINEAR_HEADERS} ${CMAKE_CURRENT_BINARY_DIR}/generated)
# Highway includes each of these once for each instruction set.
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
ks_embed_sources(ks_cpu cpu_source cpu core/learning core/operations)
target_link_libraries(ks_cpu PUBLIC ks_core ks_highway PRIVATE TBB::tbb)

# These let the compiler vectorise roots and comparisons, and change no result.
set_source_files_properties(simd/robust_track.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math"
                                                             SKIP_PRECOMPILE_HEADERS ON)
