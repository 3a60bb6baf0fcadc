# Sets `list` to the sources in these folders and below them, so that a new file needs no line of CMake.
#
# Parsing the standard library takes longer than compiling one of our small files, so a unity build compiles each
# folder as one unit. Names in unnamed namespaces must therefore differ within a folder.
function(ks_find_sources list)
  set(patterns)
  foreach(folder ${ARGN})
    list(APPEND patterns ${folder}/*.cpp ${folder}/*.cu)
  endforeach()
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM found REPLACE "/\\./" "/")
  foreach(source ${found})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # clang's analyzer looks into the included sources only if the unit's name holds "UnifiedSource".
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
  endforeach()
  set(${list} ${found} PARENT_SCOPE)
endfunction()

# CMake makes unity builds of CUDA only from 3.31 on. This replaces the .cu files in `list` by a unit for each folder.
function(ks_unite_cuda list)
  set(cuda ${${list}})
  list(FILTER cuda INCLUDE REGEX "\\.cu$")
  list(FILTER ${list} EXCLUDE REGEX "\\.cu$")
  set(groups)
  foreach(source ${cuda})
    get_source_file_property(group ${source} UNITY_GROUP)
    list(APPEND groups ${group})
    string(APPEND ${group} "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group ${groups})
    file(CONFIGURE OUTPUT Unity/${group}.cu CONTENT "${${group}}")
    list(APPEND ${list} ${CMAKE_CURRENT_BINARY_DIR}/Unity/${group}.cu)
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# One precompiled header serves every target.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(ks_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(ks_precompiled PRIVATE ks_options fmt::fmt)
target_precompile_headers(ks_precompiled PRIVATE
  <algorithm> <any> <array> <chrono> <cmath> <condition_variable> <deque> <filesystem> <fstream> <functional> <future>
  <map> <memory> <numeric> <optional> <ranges> <set> <span> <stop_token> <string> <thread> <variant> <vector> <fmt/format.h>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  target_precompile_headers(ks_precompiled PRIVATE <immintrin.h>)
endif()

function(ks_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KERNELSCOPE_UNITY} UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

function(ks_compile_quickly target)
  ks_unite(${target})
  target_precompile_headers(${target} REUSE_FROM ks_precompiled)
endfunction()

# A static library of the project's own C++.
function(ks_library name)
  add_library(${name} STATIC ${ARGN})
  ks_compile_quickly(${name})
endfunction()
