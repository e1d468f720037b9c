# Fails if a folder of services includes a header of a folder in its own row or in one above, so no cycle can form.
# Usage: cmake -DROOT=<the folder services> -P layers.cmake
cmake_minimum_required(VERSION 3.22)

# From the bottom up.
set(rows
    "core"
    "domain"
    "cache formats tableau"
    "lineage profiles site"
    "access jobs transfer"
    "audit sync"
    "engine support watch"
    "operations/common"
    "operations/history operations/permissions operations/preview operations/refreshes operations/tags operations/webhooks"
    "operations/content"
    "operations/people operations/publishing"
    "operations/projects"
    "operations/fixes"
    "operations/catalog")

set(height 0)
foreach(row IN LISTS rows)
    separate_arguments(row)
    foreach(folder IN LISTS row)
        set(height_of_${folder} ${height})
    endforeach()
    math(EXPR height "${height} + 1")
endforeach()

file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/*.cpp ${ROOT}/*.h)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(NOT DEFINED height_of_${folder})
        message(SEND_ERROR "services/${source}: add its folder to a row in services/layers.cmake.")
        continue()
    endif()
    file(STRINGS ${ROOT}/${source} includes REGEX "^#include \"")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "^#include \"(.*)\".*" "\\1" header "${line}")
        string(REGEX REPLACE "^services/(.*)/[^/]*$" "\\1" used "${header}")
        if(NOT used STREQUAL folder AND NOT "${height_of_${used}}" LESS "${height_of_${folder}}")
            message(SEND_ERROR "services/${source} may not include ${header}, which is not in a row below its own. "
                               "See services/layers.cmake.")
        endif()
    endforeach()
endforeach()
