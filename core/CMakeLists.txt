find_package(fmt REQUIRED)

ks_find_sources(sources .)
add_library(ks_core STATIC ${sources})
target_link_libraries(ks_core PUBLIC ks_options fmt::fmt Threads::Threads)
