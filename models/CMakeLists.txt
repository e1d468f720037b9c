add_library(models STATIC)
tabwarden_sources(models)
target_link_libraries(models PUBLIC services PRIVATE PkgConfig::GRAPHVIZ)
target_precompile_headers(models PRIVATE ${TABWARDEN_CORE_HEADERS})
