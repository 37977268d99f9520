cmake_minimum_required(VERSION 3.21)
project(NanoCoat VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(NANOCOAT_WERROR "Treat compiler warnings as errors" OFF)
option(NANOCOAT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${NANOCOAT_WERROR}>:-Werror>)

# The build tree has the shape of an installed prefix, so the programs find their data in the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(NANOCOAT_DATA_DIR "${PROJECT_BINARY_DIR}/share/nanocoat")

find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
include(tools/FindJdk17.cmake)

add_subdirectory(shared-tables)
add_subdirectory(aot)
add_subdirectory(rom-merge)
add_subdirectory(tools)
add_subdirectory(runtime)
