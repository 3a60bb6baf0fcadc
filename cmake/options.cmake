# Compiler options for all of the project's own code.
add_library(ks_options INTERFACE)
target_include_directories(ks_options INTERFACE ${PROJECT_SOURCE_DIR})

# No compiler may fuse a multiply and an add unasked: the variants must round alike.
set(cxx_options -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
# GCC takes the sources of a unity build for headers, and warns of their unnamed namespaces.
list(APPEND cxx_options $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# GCC would otherwise spend a quarter of its time collecting garbage, to save 100 MB.
list(APPEND cxx_options $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
# Highway's one-lane fallback cannot split a lane, so the oldest instruction set is SSSE3.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  list(APPEND cxx_options -mssse3)
  # GCC sets these from -O2 on, and refuses the precompiled header in a unit that lacks them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    list(APPEND cxx_options -munroll-only-small-loops -mvzeroupper)
  endif()
endif()
if(WIN32)
  # GCC does not align the stack for AVX there (its bug 54412), so the assembler has to make up for it.
  list(APPEND cxx_options -Wa,-muse-unaligned-vector-move,-mbig-obj)
  target_compile_definitions(ks_options INTERFACE _WIN32_WINNT=0x0A00)
  # GCC 12.2's own semaphore can miss its wake-up there, and a cancelled wait would then never end.
  target_compile_definitions(ks_options INTERFACE _GLIBCXX_USE_POSIX_SEMAPHORE=1)
  target_link_options(ks_options INTERFACE -Wl,--stack,8388608) # as much as on Linux
endif()
# A default stream for each thread keeps the threads' work apart.
set(cuda_options --expt-relaxed-constexpr --fmad=false --default-stream=per-thread
                 -Xcompiler=-Wall,-Wextra,-ffp-contract=off)
if(KERNELSCOPE_ALL_GPUS)
  list(APPEND cuda_options --threads=0) # the generations are compiled side by side
endif()
if(KERNELSCOPE_WERROR)
  list(APPEND cxx_options -Werror)
  list(APPEND cuda_options --Werror=all-warnings -Xcompiler=-Werror)
endif()
if(KERNELSCOPE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined)
  list(APPEND cxx_options ${sanitizers} -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND cxx_options -fsanitize-address-use-after-return=never) # as with GCC
    # A trap makes the same check as a call to UBSan's library, with less code and no table. See docs/contributing.md.
    list(APPEND cxx_options -fsanitize-trap=undefined)
    # The checks make the smallest functions too large to be inlined into a loop over pixels.
    set(ks_eager_inlining "SHELL:-mllvm -inline-threshold=1000")
  endif()
  # AddressSanitizer's tables hold many addresses, which a position-independent program relocates at each start.
  list(APPEND cxx_options -fno-pie)
  target_link_options(ks_options INTERFACE ${sanitizers} -no-pie)
elseif(KERNELSCOPE_SANITIZE_THREADS)
  list(APPEND cxx_options -fsanitize=thread -g1)
  target_link_options(ks_options INTERFACE -fsanitize=thread)
endif()
# For code with no loop over pixels, where a higher level costs a third more time to compile and gains nothing.
# Optimising it under the sanitizers would take minutes.
set(ks_light_optimisation $<$<CONFIG:Release>:$<IF:$<BOOL:${KERNELSCOPE_SANITIZE}>,-O0,-O1>>)
# Clang would refuse the precompiled header at another level of optimisation.
list(APPEND cxx_options $<$<CXX_COMPILER_ID:Clang>:-Xclang=-fno-validate-pch>)
target_compile_options(ks_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>"
                                            "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")
