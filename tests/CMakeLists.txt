find_package(GTest REQUIRED)

set(support_sources support/models.cpp support/monkey.cpp support/support.cpp)
set_source_files_properties(${support_sources} PROPERTIES UNITY_GROUP UnifiedSource_support)
ks_library(ks_test_support ${support_sources} support/system.cpp)
# Optimising the tests fully costs more time than it saves. At this level GCC mistakes std::optional for uninitialised.
target_compile_options(ks_test_support PRIVATE -O1 PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_libraries(ks_test_support PUBLIC ks_app GTest::gmock)

function(ks_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ks_test_support GTest::gtest_main)
  target_compile_options(${name} PRIVATE ${ks_light_optimisation})
  # Beside the program, so that they find the same assets.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  ks_compile_quickly(${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

ks_find_sources(unit_sources app core editor engine io platform workbench)
ks_test(unit_tests ${unit_sources})
add_executable(toy_helper support/toy_helper.cpp support/system.cpp)
target_link_libraries(toy_helper PRIVATE ks_platform)
set_target_properties(toy_helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(unit_tests toy_helper kernelscope-helper)

ks_find_sources(display_sources ui)
ks_test(display_tests ${display_sources} support/memory_in_use.cpp)
target_compile_definitions(display_tests PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(display_tests PRIVATE ks_glad ks_imgui)
