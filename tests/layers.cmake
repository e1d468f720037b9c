# Shows that each layers.cmake refuses a cycle, and only that. Usage: cmake -DWORK=<a scratch folder> -P layers.cmake
function(check_layers layer result)
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${WORK}/${layer} -P ${CMAKE_CURRENT_LIST_DIR}/../${layer}/layers.cmake
                    RESULT_VARIABLE status ERROR_VARIABLE said)
    set(${result} "${status} ${said}" PARENT_SCOPE)
endfunction()

file(WRITE ${WORK}/services/operations/tags/tags.h "#include \"services/engine/plan.h\"\n")
file(WRITE ${WORK}/services/engine/plan.h "#include \"services/core/text.h\"\n")
check_layers(services without_cycle)
file(WRITE ${WORK}/services/engine/plan.h "#include \"services/operations/tags/tags.h\"\n")
check_layers(services with_cycle)
if(NOT without_cycle STREQUAL "0 " OR NOT with_cycle MATCHES "^1 .*engine/plan.h may not include")
    message(FATAL_ERROR "Without a cycle: ${without_cycle}\nWith one: ${with_cycle}")
endif()

file(WRITE ${WORK}/ui/features/jobs/jobs.h "#include \"ui/kit/basics.h\"\n#include \"services/core/text.h\"\n")
file(WRITE ${WORK}/ui/features/people/people.h "")
check_layers(ui apart)
file(WRITE ${WORK}/ui/features/people/people.h "#include \"ui/features/jobs/jobs.h\"\n")
check_layers(ui entangled)
if(NOT apart STREQUAL "0 " OR NOT entangled MATCHES "^1 .*people.h may not include")
    message(FATAL_ERROR "With features apart: ${apart}\nWith one that knows another: ${entangled}")
endif()
