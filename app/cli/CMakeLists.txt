add_executable(tabwarden-cli)
tabwarden_sources(tabwarden-cli)
target_link_libraries(tabwarden-cli PRIVATE services demo CLI11::CLI11)
target_precompile_headers(tabwarden-cli PRIVATE ${TABWARDEN_CORE_HEADERS})
