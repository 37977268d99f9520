find_package(Catch2 2 REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(nanocoat-unit-tests ${unit_sources})
target_link_libraries(nanocoat-unit-tests PRIVATE nanocoat-merger Catch2::Catch2)
target_compile_definitions(nanocoat-unit-tests PRIVATE NANOCOAT_DATA_DIR="${NANOCOAT_DATA_DIR}")
# Optimising Catch2 takes longer than all the tests do.
target_compile_options(nanocoat-unit-tests PRIVATE -O0)
set_target_properties(nanocoat-unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(fuzz)

# A test builds this to preload it. This copy is for the warnings, and for clang-tidy.
add_library(nanocoat-kill-at-rename-check OBJECT hostile/kill_at_rename.c)

# A test builds this into a ROM. This copy is for the warnings, and for clang-tidy.
add_library(nanocoat-scode-bootstrap-check OBJECT scode/bootstrap.c)
target_link_libraries(nanocoat-scode-bootstrap-check PRIVATE nanocoat-scode)

# Only for clang-tidy, after support/entry-headers.sh has made the headers that they include.
file(GLOB_RECURSE callers CONFIGURE_DEPENDS entries/*.c benchmark/entries/*.c
    ../samples/binary-component/*.c ../samples/c-driver/*.c ../samples/xz-library/*.c)
add_library(nanocoat-entries-check OBJECT EXCLUDE_FROM_ALL ${callers})
target_include_directories(nanocoat-entries-check PRIVATE
    "${PROJECT_BINARY_DIR}/entry-headers" ../runtime/include ../runtime/entries/jni/include)

set(environment
    "NANOCOAT_BUILD=${PROJECT_BINARY_DIR}" "JAVA_HOME=${NANOCOAT_JDK}" "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")

# For daily work: the language, the optimiser and the command lines.
set(quick_tests unit conformance/.* tuning/.*
    cli/damaged-input cli/debugging cli/inspect cli/library-layout cli/merge-errors cli/options cli/rare-bytecode
    cli/scode-svm cli/stray-edges cli/three-steps cross/mps2-an385/small)
list(JOIN quick_tests "|" quick_tests)

# A test that builds a ROM keeps two cores busy. Those labelled "long" are left out of the default run.
function(nanocoat_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;PROPERTIES")
    add_test(NAME ${name} COMMAND ${test_COMMAND})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 1200 ${test_PROPERTIES})
    get_test_property(${name} LABELS labels)
    if(long IN_LIST labels)
        set_tests_properties(${name} PROPERTIES TIMEOUT 3600)
    endif()
    if(name MATCHES "^(${quick_tests})$")
        set_property(TEST ${name} APPEND PROPERTY LABELS quick)
    endif()
endfunction()

nanocoat_test(unit COMMAND nanocoat-unit-tests)

file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh long/*.sh)
foreach(script IN LISTS scripts)
    file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${script}")
    string(REGEX REPLACE "\\.sh$" "" name "${name}")
    get_filename_component(label "${name}" DIRECTORY)
    nanocoat_test(${name} COMMAND bash "${script}" PROPERTIES LABELS ${label})
endforeach()

# All the programs of a folder share one ROM.
function(nanocoat_test_programs folder name clutter label)
    set(runner bash "${CMAKE_CURRENT_SOURCE_DIR}/support/programs.sh" "${folder}" "${CMAKE_CURRENT_BINARY_DIR}/${name}" ${clutter})
    nanocoat_test(${name}/build COMMAND ${runner} PROPERTIES FIXTURES_SETUP ${name} LABELS ${label})
    file(GLOB programs CONFIGURE_DEPENDS "${folder}/*.java")
    foreach(program IN LISTS programs)
        get_filename_component(class "${program}" NAME_WE)
        nanocoat_test(${name}/${class} COMMAND ${runner} ${class} PROPERTIES FIXTURES_REQUIRED ${name} LABELS ${label})
    endforeach()
endfunction()

# These reach much of the class library, and are about the overlay. Only the long tests wait for them to be optimised.
set(large_groups defaults library os)
file(GLOB groups CONFIGURE_DEPENDS conformance programs/* long/programs/*)
foreach(group IN LISTS groups)
    get_filename_component(name "${group}" NAME)
    if(group MATCHES "/long/programs/[^/]*$")
        nanocoat_test_programs("${group}" ${name} release long)
    elseif(name IN_LIST large_groups)
        nanocoat_test_programs("${group}" ${name} debug programs)
        nanocoat_test_programs("${group}" long/optimised/${name} release long)
    else()
        nanocoat_test_programs("${group}" ${name} release programs)
    endif()
endforeach()

set(everyday_workloads jdk-threads re2j xz)
file(GLOB workloads CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/workloads" workloads/*)
foreach(name IN LISTS workloads)
    set(runner bash "${CMAKE_CURRENT_SOURCE_DIR}/support/workload.sh" workloads/${name})
    if(name IN_LIST everyday_workloads)
        nanocoat_test(workloads/${name} COMMAND ${runner} build 1)
    endif()
    nanocoat_test(long/workloads/${name} COMMAND ${runner} steps 1 30 PROPERTIES LABELS long)
endforeach()

file(GLOB jobs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" long/jars/*)
foreach(job IN LISTS jobs)
    nanocoat_test(${job} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/support/workload.sh" ${job} build 1 PROPERTIES LABELS long)
endforeach()

# Other platforms, in their emulators. The 32-bit, big-endian Linux stands for all three in the everyday tests.
set(cross bash "${CMAKE_CURRENT_SOURCE_DIR}/support/cross.sh")
file(GLOB conformance CONFIGURE_DEPENDS conformance/*.java)
file(GLOB system_programs CONFIGURE_DEPENDS cross/*.java programs/invoke/VariableAccess.java)
foreach(cpu aarch64 armhf powerpc)
    set(name cross/linux-${cpu})
    if(cpu STREQUAL "powerpc")
        nanocoat_test(${name}/conformance COMMAND ${cross} linux-${cpu} ${conformance})
    else()
        nanocoat_test(long/${name}/conformance COMMAND ${cross} linux-${cpu} ${conformance} PROPERTIES LABELS long)
    endif()
    nanocoat_test(long/${name}/system COMMAND ${cross} linux-${cpu} ${system_programs} PROPERTIES LABELS long)
    nanocoat_test(long/${name}/xz COMMAND ${cross} linux-${cpu} xz PROPERTIES LABELS long)
endforeach()
# Its live data is three times the board's RAM.
list(FILTER conformance EXCLUDE REGEX "GcDeepStructures")
file(GLOB small_programs CONFIGURE_DEPENDS small/*.java)
nanocoat_test(cross/mps2-an385/conformance COMMAND ${cross} mps2-an385 ${conformance})
nanocoat_test(cross/mps2-an385/small COMMAND ${cross} mps2-an385 ${small_programs})
nanocoat_test(long/cross/host/small COMMAND ${cross} host ${conformance} ${small_programs} ${system_programs} PROPERTIES LABELS long)
