find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# All that needs no display, which the peers' benchmark shares.
ks_find_sources(engine_sources engine)
add_library(ks_engine STATIC ${engine_sources} bench/block_sweep.cpp bench/ladder.cpp bench/measure.cpp bench/workload.cpp)
ks_precompile(ks_engine)
target_link_libraries(ks_engine PUBLIC ks_cpu ks_gpu ks_io)

ks_find_sources(sources commands window)
add_library(ks_app STATIC ${sources} bench/table.cpp bench/window_speed.cpp)
target_compile_definitions(ks_app PRIVATE KS_VERSION="${PROJECT_VERSION}")
ks_precompile(ks_app)
target_link_libraries(ks_app PUBLIC ks_engine ks_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(kernelscope main.cpp)
target_link_libraries(kernelscope PRIVATE ks_app)
set_target_properties(kernelscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC)
endif()
