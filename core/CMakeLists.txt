ks_find_sources(sources .)
ks_library(ks_core ${sources})
target_link_libraries(ks_core PUBLIC ks_platform)
