add_library(ui STATIC)
tabwarden_sources(ui)
tabwarden_check_layers(ui)
target_link_libraries(ui PUBLIC models Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(ui PRIVATE ${TABWARDEN_CORE_HEADERS} ${TABWARDEN_WIDGET_HEADERS})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB own_icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(ui theme PREFIX / BASE ${resources} FILES ${own_icons} ${resources}/style.qss)

find_path(BOOTSTRAP_ICONS_DIR journal-richtext.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder of Bootstrap Icons' SVG files")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${resources}/icons/bootstrap.txt)
file(STRINGS ${resources}/icons/bootstrap.txt icons REGEX "^[a-z]")
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS_DIR}/\\0.svg")
qt_add_resources(ui bootstrap PREFIX /bootstrap BASE ${BOOTSTRAP_ICONS_DIR} FILES ${icons})

set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB manual CONFIGURE_DEPENDS ${docs}/*.md ${docs}/images/*.png)
qt_add_resources(ui manual PREFIX /manual BASE ${docs} FILES ${manual})
