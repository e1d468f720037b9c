add_library(services STATIC)
tabwarden_sources(services)
target_link_libraries(services
    PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network QCoro6::Core
    PRIVATE Qt6::Sql SQLite::SQLite3 Qt6Keychain::Qt6Keychain httplib::httplib PkgConfig::ZIP PkgConfig::YAML CURL::libcurl
            ${CSV_LIBRARY} ${XLSX_LIBRARY})
target_precompile_headers(services PRIVATE ${TABWARDEN_CORE_HEADERS})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE queries CONFIGURE_DEPENDS ${resources}/migrations/*.sql ${resources}/graphql/*.graphql
     ${resources}/scratch/* ${resources}/dictionary/* ${resources}/dbt/*.json)
qt_add_resources(services queries PREFIX / BASE ${resources} FILES ${queries})

file(GLOB translations CONFIGURE_DEPENDS ${resources}/translations/*.ts)
qt_add_translation(catalogues ${translations} OPTIONS -silent)
qt_add_resources(services translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogues})

tabwarden_check_layers(services)
