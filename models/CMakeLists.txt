tabwarden_sources(sources)
add_library(models STATIC ${sources})
target_link_libraries(models PUBLIC services)
target_precompile_headers(models PRIVATE ${TABWARDEN_CORE_HEADERS})
