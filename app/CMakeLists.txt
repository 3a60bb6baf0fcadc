find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# All that needs no display, which the peers' benchmark shares.
add_library(ks_engine STATIC
  bench/ladder.cpp
  bench/measure.cpp
  bench/workload.cpp
  engine/assets.cpp
  engine/runner.cpp
  engine/tracking.cpp
  engine/variants.cpp)
target_link_libraries(ks_engine PUBLIC ks_cpu ks_gpu ks_io)

add_library(ks_app STATIC
  bench/table.cpp
  bench/window_speed.cpp
  commands/arguments.cpp
  commands/bench.cpp
  commands/check.cpp
  commands/command_line.cpp
  commands/info.cpp
  commands/process.cpp
  commands/track.cpp
  commands/tracking_input.cpp
  commands/window.cpp
  window/application.cpp
  window/comparison_job.cpp
  window/lane.cpp
  window/opening.cpp
  window/presenter.cpp
  window/previewer.cpp
  window/session.cpp
  window/session_actions.cpp
  window/state_report.cpp
  window/tracking_job.cpp)
target_compile_definitions(ks_app PRIVATE KS_VERSION="${PROJECT_VERSION}")
target_link_libraries(ks_app PUBLIC ks_engine ks_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(kernelscope main.cpp)
target_link_libraries(kernelscope PRIVATE ks_app)
set_target_properties(kernelscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC)
endif()
