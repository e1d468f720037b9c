add_library(services STATIC)
tabwarden_sources(services)
target_link_libraries(services
    PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network QCoro6::Core
    PRIVATE SQLite::SQLite3 qt6keychain PkgConfig::HTTPLIB PkgConfig::ZIP ${CSV_LIBRARY} ${XLSX_LIBRARY})
target_precompile_headers(services PRIVATE ${TABWARDEN_CORE_HEADERS})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE queries CONFIGURE_DEPENDS ${resources}/migrations/*.sql ${resources}/graphql/*.graphql)
qt_add_resources(services queries PREFIX / BASE ${resources} FILES ${queries})

file(GLOB_RECURSE layered CONFIGURE_DEPENDS *.cpp *.h)
add_custom_command(
    OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS layers.cmake ${layered}
    COMMENT "Checking the layers of services")
add_custom_target(services-layers DEPENDS layers.checked)
add_dependencies(services services-layers)
