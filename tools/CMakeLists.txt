add_library(nanocoat-command-line STATIC command_line.cpp)
target_link_libraries(nanocoat-command-line PUBLIC nanocoat-shared-tables Boost::program_options)
target_compile_definitions(nanocoat-command-line PRIVATE NANOCOAT_VERSION="${PROJECT_VERSION}")

add_executable(nanocoat-aot aot_main.cpp)
target_link_libraries(nanocoat-aot PRIVATE nanocoat-command-line nanocoat-translator)

add_library(nanocoat-merge-options OBJECT merge_options.cpp)
target_link_libraries(nanocoat-merge-options PUBLIC nanocoat-command-line nanocoat-merger)

add_executable(nanocoat-merge merge_main.cpp)
target_link_libraries(nanocoat-merge PRIVATE nanocoat-merge-options)

add_executable(nanocoat builder.cpp driver_main.cpp emulator.cpp port_test.cpp process.cpp)
target_link_libraries(nanocoat PRIVATE nanocoat-merge-options)

install(TARGETS nanocoat nanocoat-aot nanocoat-merge RUNTIME DESTINATION bin)
