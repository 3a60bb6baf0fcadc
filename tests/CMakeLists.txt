find_package(GTest REQUIRED)

function(ks_test name)
  add_executable(${name} ${ARGN} support/support.cpp)
  target_link_libraries(${name} PRIVATE ks_app GTest::gmock GTest::gtest_main)
  # Beside the program, so that they find the same assets.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

ks_test(unit_tests
  app/benchmark_test.cpp
  app/conformance_test.cpp
  app/lane_test.cpp
  app/session_test.cpp
  core/buffer_pool_test.cpp
  core/hog_votes_test.cpp
  core/parameters_test.cpp
  io/benchmark_file_test.cpp
  io/output_file_test.cpp
  io/start_points_test.cpp
  io/video_source_test.cpp)

ks_test(display_tests ui/display_test.cpp)
target_link_libraries(display_tests PRIVATE ks_glad)
