# The simulator's inner loops are the only code here that is worth full optimisation.
ks_find_sources(simulator_sources sim)
ks_find_sources(sources .)
list(REMOVE_ITEM sources ${simulator_sources})
add_library(ks_simulator OBJECT ${simulator_sources})
ks_compile_quickly(ks_simulator)
target_link_libraries(ks_simulator PRIVATE ks_core)

ks_library(ks_workbench ${sources} $<TARGET_OBJECTS:ks_simulator>)
target_compile_options(ks_workbench PRIVATE ${ks_light_optimisation})
target_link_libraries(ks_workbench PUBLIC ks_core)
