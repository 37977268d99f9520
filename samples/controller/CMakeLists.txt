# A firmware project that takes in a ROM. ROM is the tree that nanocoat-merge wrote.
cmake_minimum_required(VERSION 3.16)
project(controller C)

add_subdirectory("${ROM}" rom)
add_executable(controller firmware.c)
target_link_libraries(controller PRIVATE nanocoat_rom)
target_link_options(controller PRIVATE "-T${ROM}/platform/memory.ld")
