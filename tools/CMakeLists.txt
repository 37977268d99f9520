add_library(nanocoat-command-line STATIC command_line.cpp)
target_link_libraries(nanocoat-command-line PUBLIC nanocoat-shared-tables Boost::program_options)
target_compile_definitions(nanocoat-command-line PRIVATE NANOCOAT_VERSION="${PROJECT_VERSION}")

add_executable(nanocoat-aot aot_main.cpp)
target_link_libraries(nanocoat-aot PRIVATE nanocoat-command-line nanocoat-translator)
