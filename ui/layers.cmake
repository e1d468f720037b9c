# A folder of ui may include only those in the rows below its own, so no feature knows another.
# Usage: cmake -DROOT=<the folder ui> -P layers.cmake
cmake_minimum_required(VERSION 3.22)

set(layer ui)
set(layers_below models services)
file(GLOB features RELATIVE ${ROOT} ${ROOT}/features/*)
list(JOIN features " " features)
# From the bottom up.
set(rows "kit" "context" "forms" "plans tables" "${features}" "window")

include(${CMAKE_CURRENT_LIST_DIR}/../services/checklayers.cmake)
