# Shows that services/layers.cmake refuses a cycle, and only that. Usage: cmake -DWORK=<a scratch folder> -P layers.cmake
function(check_layers result)
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${WORK} -P ${CMAKE_CURRENT_LIST_DIR}/../services/layers.cmake
                    RESULT_VARIABLE status ERROR_VARIABLE said)
    set(${result} "${status} ${said}" PARENT_SCOPE)
endfunction()

file(WRITE ${WORK}/operations/tags/tags.h "#include \"services/engine/plan.h\"\n")
file(WRITE ${WORK}/engine/plan.h "#include \"services/core/text.h\"\n")
check_layers(without_cycle)
file(WRITE ${WORK}/engine/plan.h "#include \"services/operations/tags/tags.h\"\n")
check_layers(with_cycle)
if(NOT without_cycle STREQUAL "0 " OR NOT with_cycle MATCHES "^1 .*engine/plan.h may not include")
    message(FATAL_ERROR "Without a cycle: ${without_cycle}\nWith one: ${with_cycle}")
endif()
