find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS *test.cpp)
add_executable(tabwarden-tests)
tabwarden_sources(tabwarden-tests *test.cpp support/*)
target_link_libraries(tabwarden-tests PRIVATE desktop Qt6::Test rapidcheck PkgConfig::ZIP)
target_precompile_headers(tabwarden-tests PRIVATE ${TABWARDEN_CORE_HEADERS} ${TABWARDEN_WIDGET_HEADERS} <QTest>
                          <rapidcheck.h>)
# Tests gain nothing from being optimised, and take three times as long to build.
target_compile_options(tabwarden-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(tabwarden-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CLI_PATH="$<TARGET_FILE:tabwarden-cli>")
add_dependencies(tabwarden-tests tabwarden-cli)
qt_add_translation(sample_translation ui/tabwarden_de.ts OPTIONS -silent)
target_sources(tabwarden-tests PRIVATE ${sample_translation})
target_compile_definitions(tabwarden-tests PRIVATE TRANSLATIONS_DIR="${CMAKE_CURRENT_BINARY_DIR}")

foreach(path IN LISTS suites)
    cmake_path(GET path STEM suite)
    set(wrapper "")
    if(suite STREQUAL "keychaintest" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        set(wrapper ${CMAKE_CURRENT_SOURCE_DIR}/support/withkeyring.sh)
    endif()
    add_test(NAME ${suite} COMMAND ${wrapper} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:tabwarden-tests> ${suite} -silent)
    set_property(TEST ${suite} PROPERTY ENVIRONMENT
                 "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
    # Under the sanitizers, the property tests take longer than the five minutes that Qt Test allows a function.
    set_property(TEST ${suite} APPEND PROPERTY ENVIRONMENT "QTEST_FUNCTION_TIMEOUT=1500000")
    # A debugger's dump of every thread would bury the reason for a failure.
    set_property(TEST ${suite} APPEND PROPERTY ENVIRONMENT "QTEST_DISABLE_STACK_DUMP=1")
    if(WIN32 AND path MATCHES "/tests/ui/")
        # They open real windows there, which would take the focus from each other. So they run in turn, and start first.
        set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK screen COST 2000)
    endif()
    if(NOT wrapper)
        # No other test may reach the keychain of the person who runs it.
        set_property(TEST ${suite} APPEND PROPERTY ENVIRONMENT "DBUS_SESSION_BUS_ADDRESS=disabled:")
    endif()
endforeach()
# The slowest start first.
set_tests_properties(secondactortest wholesitetest whatiftest syncpropertytest PROPERTIES COST 1000)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/layers
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Optimised, unlike the tests: the linker would use its copies of templates in the code that it measures.
    add_executable(tabwarden-benchmark)
    tabwarden_sources(tabwarden-benchmark benchmark/*)
    target_sources(tabwarden-benchmark PRIVATE ../app/cli/environment.cpp)
    target_link_libraries(tabwarden-benchmark PRIVATE ui demo PkgConfig::ZIP)
    target_compile_definitions(tabwarden-benchmark PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               CLI_PATH="$<TARGET_FILE:tabwarden-cli>")
    add_dependencies(tabwarden-benchmark tabwarden-cli)
endif()

# Only the fuzz preset builds it; the others give it to the linters.
add_executable(tabwarden-fuzz EXCLUDE_FROM_ALL fuzz/parsers.cpp)
target_link_libraries(tabwarden-fuzz PRIVATE services PkgConfig::ZIP)
target_link_options(tabwarden-fuzz PRIVATE -fsanitize=fuzzer)
