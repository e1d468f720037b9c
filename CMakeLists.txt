cmake_minimum_required(VERSION 3.22)
project(Tabwarden VERSION 0.3.0 LANGUAGES C CXX)

if(WIN32)
    enable_language(RC)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

option(TABWARDEN_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ON)
set(TABWARDEN_UNITY_MODE GROUP CACHE STRING "In a unity build: GROUP for one unit a folder, or BATCH")
include(CTest)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Network Sql Gui Widgets Svg LinguistTools)
find_package(QCoro6 REQUIRED COMPONENTS Coro Core)
find_package(Qt6Keychain REQUIRED)
find_package(SQLite3 3.38 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's build of it has only a file for pkg-config, and the others only one for CMake.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
    pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()
pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(XLSX_LIBRARY xlsxwriter REQUIRED)

add_compile_definitions(TABWARDEN_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
    # A unity build has more sections than an ordinary object file holds.
    add_compile_options(-Wa,-mbig-obj)
endif()
if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    # When optimising, g++ takes every copy of an empty std::optional for a read of its value.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    # In a unity build it takes source files for headers.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TABWARDEN_WARNINGS_AS_ERRORS})

set(TABWARDEN_CORE_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QFuture> <QFutureWatcher> <QHash> <QJsonArray> <QJsonDocument>
    <QJsonObject> <QPointer> <QPromise> <QRegularExpression> <QSet> <QTimer> <QUrl> <QVariant> <QtConcurrentRun>
    <QCoroFuture> <QCoroTask> <functional> <memory> <optional> <stop_token>)
set(TABWARDEN_WIDGET_HEADERS
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMainWindow> <QPushButton>
    <QTableView> <QToolButton>)

# Gives a target every source file below the calling folder, or those that fit the patterns. A unity build compiles
# several files as one unit, and the linters read each target as one, so file-local names must be unique within a target.
function(tabwarden_sources target)
    if(NOT ARGN)
        set(ARGN *.cpp *.h)
    endif()
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
    target_sources(${target} PRIVATE ${found})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE ${TABWARDEN_UNITY_MODE})
    foreach(path IN LISTS found)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(REPLACE "/" "_" group ${folder})
        set_source_files_properties(${path} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Has the build of a target run the layers.cmake of the calling folder.
function(tabwarden_check_layers target)
    file(GLOB_RECURSE layered CONFIGURE_DEPENDS *.cpp *.h)
    add_custom_command(
        OUTPUT layers.checked
        COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake
        COMMAND ${CMAKE_COMMAND} -E touch layers.checked
        DEPENDS layers.cmake ${layered}
        COMMENT "Checking the layers of ${target}")
    add_custom_target(${target}-layers DEPENDS layers.checked)
    add_dependencies(${target} ${target}-layers)
endfunction()

add_subdirectory(services)
add_subdirectory(models)
add_subdirectory(ui)
add_subdirectory(app/demo)
add_subdirectory(app/cli)
add_subdirectory(app/desktop)
add_subdirectory(installer)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
