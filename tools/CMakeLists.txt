# Each folder uses only those below it.
#
#   manuals/       writes the man pages and the bash completion, as part of the build
#   commands/      each command's options, help and steps
#   testing/       test ROMs, for JUnit and for ports
#   building/      from inputs to a compiled program, and how to run that
#   reports/       what a library or a program holds
#   command-line/  what any command needs: parsing, help, the terminal and child processes
#
# cmake/ is the CMake package, which users' projects include.

add_library(nanocoat-command-line STATIC
    command-line/command.cpp command-line/help.cpp command-line/process.cpp command-line/terminal.cpp)
target_link_libraries(nanocoat-command-line PUBLIC nanocoat-shared-tables Boost::program_options Threads::Threads)
set_source_files_properties(command-line/help.cpp PROPERTIES COMPILE_DEFINITIONS NANOCOAT_VERSION="${PROJECT_VERSION}")

# The build runs nanocoat-aot, so it is kept from depending on the merger.
add_library(nanocoat-aot-command STATIC commands/aot_command.cpp)
target_link_libraries(nanocoat-aot-command PUBLIC nanocoat-command-line nanocoat-translator)

file(GLOB command_sources CONFIGURE_DEPENDS building/*.cpp commands/*.cpp reports/*.cpp testing/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/aot_command.cpp$")
add_library(nanocoat-commands STATIC ${command_sources})
target_link_libraries(nanocoat-commands PUBLIC nanocoat-command-line nanocoat-merger
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::libelf)
configure_file(reports/report.html "${NANOCOAT_DATA_DIR}/report.html" COPYONLY)

add_executable(nanocoat-aot aot_main.cpp)
target_link_libraries(nanocoat-aot PRIVATE nanocoat-aot-command)
add_executable(nanocoat-merge merge_main.cpp)
target_link_libraries(nanocoat-merge PRIVATE nanocoat-commands)
add_executable(nanocoat driver_main.cpp)
target_link_libraries(nanocoat PRIVATE nanocoat-commands)
install(TARGETS nanocoat nanocoat-aot nanocoat-merge RUNTIME DESTINATION bin)

add_executable(nanocoat-manual manuals/completion.cpp manuals/main.cpp manuals/man_pages.cpp)
target_link_libraries(nanocoat-manual PRIVATE nanocoat-aot-command nanocoat-commands)
set_target_properties(nanocoat-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(share "${PROJECT_BINARY_DIR}/share")
add_custom_command(OUTPUT "${share}/man/man1/nanocoat.1"
    COMMAND nanocoat-manual "${share}" "${PROJECT_SOURCE_DIR}/runtime/platforms"
    DEPENDS nanocoat-manual
    COMMENT "Writing the man pages and the bash completion" VERBATIM)
add_custom_target(nanocoat-manuals ALL DEPENDS "${share}/man/man1/nanocoat.1")
install(DIRECTORY "${share}/man" "${share}/bash-completion" DESTINATION share)
