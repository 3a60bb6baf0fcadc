find_package(GTest REQUIRED)

function(ks_test name)
  add_executable(${name} ${ARGN} support/support.cpp)
  target_link_libraries(${name} PRIVATE ks_app GTest::gmock GTest::gtest_main)
  # Optimising the tests themselves costs more time than it saves. At this level GCC mistakes
  # std::optional for uninitialised.
  target_compile_options(${name} PRIVATE -O1 $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # Beside the program, so that they find the same assets.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

ks_find_sources(unit_sources app core io)
ks_test(unit_tests ${unit_sources})
ks_precompile(unit_tests <gmock/gmock.h>)

ks_test(display_tests ui/display_test.cpp)
target_link_libraries(display_tests PRIVATE ks_glad)
