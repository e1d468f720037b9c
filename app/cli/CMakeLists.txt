tabwarden_sources(sources)
add_executable(tabwarden-cli ${sources})
target_link_libraries(tabwarden-cli PRIVATE services demo CLI11::CLI11)
target_precompile_headers(tabwarden-cli PRIVATE ${TABWARDEN_CORE_HEADERS})
