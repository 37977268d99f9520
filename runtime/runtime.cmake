# Builds a ROM tree's program. The tree's top-level CMakeLists.txt includes this.
#
# NANOCOAT_RUNTIME_PARTS names the optional files in natives/ that the ROM needs.
set(NANOCOAT_RUNTIME_DIR "${CMAKE_CURRENT_LIST_DIR}")

function(nanocoat_add_program)
    cmake_parse_arguments(PARSE_ARGV 0 rom "" "NAME;TUNING" "HOT;COLD;TABLES")
    set(runtime core/classes.c core/collector.c core/exceptions.c core/heap.c core/main.c core/major_collection.c
        core/minor_collection.c core/monitors.c core/objects.c core/threads.c core/tracing.c core/waiting.c
        natives/posix/system.c)
    foreach(part IN LISTS NANOCOAT_RUNTIME_PARTS)
        list(APPEND runtime "natives/${part}.c")
    endforeach()
    list(TRANSFORM runtime PREPEND "${NANOCOAT_RUNTIME_DIR}/")

    add_executable(nanocoat_program ${rom_HOT} ${rom_COLD} ${rom_TABLES} ${runtime})
    set_target_properties(nanocoat_program PROPERTIES OUTPUT_NAME "${rom_NAME}"
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" C_STANDARD 11 C_EXTENSIONS OFF)
    target_include_directories(nanocoat_program PRIVATE "${NANOCOAT_RUNTIME_DIR}/include" "${PROJECT_SOURCE_DIR}")
    set_source_files_properties(${runtime} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
    target_link_libraries(nanocoat_program PRIVATE m pthread)
    if("zlib" IN_LIST NANOCOAT_RUNTIME_PARTS)
        find_package(ZLIB)
        if(NOT ZLIB_FOUND)
            message(FATAL_ERROR "This program uses java.util.zip, which needs zlib (on Debian, the package zlib1g-dev)")
        endif()
        target_link_libraries(nanocoat_program PRIVATE ZLIB::ZLIB)
    endif()
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()

    target_compile_options(nanocoat_program PRIVATE
        # Java's floating point has no fused operations and no errno.
        -ffp-contract=off -fno-math-errno -fno-trapping-math
        # Stack traces and the collector follow the frame pointers, and exceptions jump past frames.
        -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-stack-protector -U_FORTIFY_SOURCE
        # Tables of addresses then need no relocation at each start.
        -fno-pie -ffunction-sections -fdata-sections)
    # GCC otherwise spends a tenth of its time remembering which macro each token came from.
    target_compile_options(nanocoat_program PRIVATE $<$<C_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>)
    target_link_options(nanocoat_program PRIVATE -no-pie -Wl,--gc-sections)
    # The levels come after the build type's flags, and so replace them.
    if(rom_TUNING STREQUAL "debug")
        target_compile_options(nanocoat_program PRIVATE -g -O0)
        set_source_files_properties(${runtime} PROPERTIES COMPILE_OPTIONS -O2)
    elseif(rom_TUNING STREQUAL "size")
        target_compile_options(nanocoat_program PRIVATE -Os -fno-asynchronous-unwind-tables)
    else()
        target_compile_options(nanocoat_program PRIVATE -O2 -fno-asynchronous-unwind-tables)
        set_source_files_properties(${rom_COLD} ${rom_TABLES} PROPERTIES COMPILE_OPTIONS -O1)
    endif()
endfunction()
