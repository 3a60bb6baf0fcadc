# The helper program links this too.
ks_find_sources(message_sources messages)
ks_library(ks_messages ${message_sources})
target_link_libraries(ks_messages PUBLIC ks_core)

ks_find_sources(workspace_sources workspace)
ks_library(ks_workspace_io ${workspace_sources})
target_compile_options(ks_workspace_io PRIVATE ${ks_light_optimisation})
target_link_libraries(ks_workspace_io PUBLIC ks_io PRIVATE nlohmann_json::nlohmann_json)

ks_find_sources(sources .)
list(REMOVE_ITEM sources ${message_sources} ${workspace_sources})
ks_library(ks_io ${sources})
target_link_libraries(ks_io PUBLIC ks_core ks_workbench PRIVATE ks_formats ks_messages nlohmann_json::nlohmann_json)
target_include_directories(ks_io SYSTEM PRIVATE ${libavformat_INCLUDE_DIRS})
