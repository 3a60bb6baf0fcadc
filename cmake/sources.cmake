# Sets `list` to the sources in these folders and below them, so that a new file needs no line of CMake.
function(ks_find_sources list)
  set(patterns)
  foreach(folder ${ARGN})
    list(APPEND patterns ${folder}/*.cpp ${folder}/*.cu)
  endforeach()
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM found REPLACE "/\\./" "/")
  set(${list} ${found} PARENT_SCOPE)
endfunction()

# Parsing the standard library would take most of the time that these targets' small files need.
function(ks_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <any> <array> <chrono> <cmath> <condition_variable> <deque> <filesystem> <functional> <map>
    <memory> <optional> <span> <stop_token> <string> <thread> <variant> <vector> <fmt/core.h> ${ARGN})
endfunction()
