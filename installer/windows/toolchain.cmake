# Cross-builds for 64-bit Windows with Debian's MinGW-w64. dependencies.sh fills TABWARDEN_WINDOWS_ROOT.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# Qt protects its stack, and this compiler does not link that library by itself.
set(CMAKE_C_STANDARD_LIBRARIES "-lssp -lkernel32 -luser32 -lgdi32 -lshell32 -lole32 -loleaut32 -luuid -ladvapi32" CACHE STRING "")
set(CMAKE_CXX_STANDARD_LIBRARIES ${CMAKE_C_STANDARD_LIBRARIES} CACHE STRING "")

set(QT_HOST_PATH $ENV{TABWARDEN_WINDOWS_ROOT}/host CACHE PATH "")
set(CMAKE_FIND_ROOT_PATH $ENV{TABWARDEN_WINDOWS_ROOT}/prefix /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{TABWARDEN_WINDOWS_ROOT}/prefix/lib/pkgconfig:/usr/x86_64-w64-mingw32/lib/pkgconfig)
