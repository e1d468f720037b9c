# A folder of services may include only those in the rows below its own.
# Usage: cmake -DROOT=<the folder services> -P layers.cmake
cmake_minimum_required(VERSION 3.22)

set(layer services)
# From the bottom up.
set(rows
    "core"
    "domain"
    "cache formats mail tableau"
    "documents"
    "lineage site"
    "access jobs profiles retiring transfer"
    "stewardship"
    "audit sync"
    "engine exports inputs notices"
    "baselines today"
    "acrosssites reviews support warehouse watch"
    "operations/common"
    "operations/permissions operations/preview operations/refreshes operations/tags operations/webhooks"
    "operations/connections operations/content operations/history operations/labels operations/membership operations/rulelists operations/scheduled"
    "operations/inventory operations/stewardship"
    "operations/people operations/publishing"
    "operations/projects operations/promotion operations/rewriting"
    "operations/fixes operations/putback"
    "operations/retiring"
    "operations/catalog"
    "operations/writecheck questions")

include(${CMAKE_CURRENT_LIST_DIR}/checklayers.cmake)
