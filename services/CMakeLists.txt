tabwarden_sources(sources)
add_library(services STATIC ${sources})
target_link_libraries(services
    PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network QCoro6::Core
    PRIVATE SQLite::SQLite3 qt6keychain ${CSV_LIBRARY})
target_precompile_headers(services PRIVATE ${TABWARDEN_CORE_HEADERS})

file(GLOB_RECURSE migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/migrations/*.sql)
qt_add_resources(services migrations PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${migrations})
