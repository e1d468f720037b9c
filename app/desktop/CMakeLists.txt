add_library(desktop STATIC rundemo.cpp rundemo.h)
target_link_libraries(desktop PUBLIC ui demo)

add_executable(tabwarden WIN32 MACOSX_BUNDLE main.cpp)
target_link_libraries(tabwarden PRIVATE desktop)
