ks_find_sources(sources .)
ks_library(ks_engine ${sources})
target_compile_options(ks_engine PRIVATE ${ks_light_optimisation})
target_link_libraries(ks_engine PUBLIC ks_cpu ks_gpu ks_workspace_io)
