ks_find_sources(sources .)
add_library(ks_engine STATIC ${sources})
ks_precompile(ks_engine)
target_link_libraries(ks_engine PUBLIC ks_cpu ks_gpu ks_io)
