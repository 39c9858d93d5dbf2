# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 4.4)
project(corehours VERSION 0.1.0 DESCRIPTION "Slurm accounting on the desktop" LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Corehours requires GCC 16 or newer, "
        "but ${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. "
        "Put a newer compiler first on the PATH or in CXX, and delete ${PROJECT_BINARY_DIR}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# moc needs no generated file of another target, and waiting for each library would build the layers one by one.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(BUILD_TESTING "Build the tests and the benchmark" ON)
option(COREHOURS_FUZZ "Build the fuzzer, which requires clang" OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Sql Widgets Charts Svg)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(simdjson REQUIRED)
find_package(absl REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(XlsxWriter REQUIRED IMPORTED_TARGET xlsxwriter)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(corehours_options INTERFACE)
target_include_directories(corehours_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(corehours_options INTERFACE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra -Wno-missing-field-initializers>
    # Abseil includes <ciso646>, which has a #warning.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-cpp>
    # In a unity build, GCC treats every source file as a header.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    # Qt requires -fPIC, under which GCC does not inline functions that another library could interpose.
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# Abseil's targets link thirty libraries, of which few are used.
target_link_options(corehours_options INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

# corehours_add_layer(NAME [PUBLIC ...] [PRIVATE ...]) creates the library corehours_NAME from the sources below the
# directory NAME. It links the previous layer, so a layer can use only those that were added before it.
function(corehours_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(corehours_${name} STATIC ${sources})
    get_property(previous_layer GLOBAL PROPERTY COREHOURS_TOP_LAYER)
    target_link_libraries(corehours_${name} PUBLIC corehours_options ${previous_layer} ${ARGN})
    set_property(GLOBAL PROPERTY COREHOURS_TOP_LAYER corehours_${name})
endfunction()

add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(installer)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

if(COREHOURS_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
