# SPDX-License-Identifier: GPL-3.0-or-later
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Parsing Qt's headers is most of the time that a unit takes to compile and to lint.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 48)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(corehours_test_support STATIC ${support_sources})
target_link_libraries(corehours_test_support PUBLIC corehours_document Qt6::Test rapidcheck)
target_compile_definitions(corehours_test_support PRIVATE
    COREHOURS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" COREHOURS_PROGRAM="$<TARGET_FILE:corehours>")

# corehours_add_test_program(NAME LIBRARY DIRECTORY...) builds one executable from the suites in the directories. Each
# `SUITE_test.cpp` is the CTest test `SUITE`, with its top-level directory as its label.
function(corehours_add_test_program name library)
    add_executable(${name} ${name}_main.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE corehours_test_support ${library})
    # Optimizing the test code costs more compile time than it saves in run time.
    target_compile_options(${name} PRIVATE -O0)
    foreach(directory IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
        target_sources(${name} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            if(source MATCHES "([a-z0-9_]+)_test\\.cpp$")
                add_test(NAME ${CMAKE_MATCH_1} COMMAND ${name} ${CMAKE_MATCH_1})
                set_tests_properties(${CMAKE_MATCH_1} PROPERTIES LABELS ${directory})
            endif()
        endforeach()
    endforeach()
endfunction()

corehours_add_test_program(model_tests corehours_document model app)
corehours_add_test_program(views_tests corehours_window views)

# The slowest suites start first, so that none of them runs alone at the end.
set_tests_properties(group_by slurmdbd_live window_navigation window_loading PROPERTIES COST 100)

# bench/run.py builds and runs this target.
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(corehours_bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(corehours_bench PRIVATE corehours_window)

# Adds the file to compile_commands.json for clang-tidy. fuzz/run.sh builds the executable.
add_library(fuzz_load_object OBJECT EXCLUDE_FROM_ALL fuzz/fuzz_load.cpp)
target_link_libraries(fuzz_load_object PRIVATE corehours_sources)
