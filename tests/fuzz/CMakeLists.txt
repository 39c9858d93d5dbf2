# SPDX-License-Identifier: GPL-3.0-or-later
# Instruments every layer through corehours_options, so a build with COREHOURS_FUZZ is only for the fuzzer.
set(sanitizers address,undefined)
target_compile_options(corehours_options INTERFACE
    -O1 -g1 -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
target_compile_definitions(corehours_options INTERFACE _GLIBCXX_ASSERTIONS)

add_executable(fuzz_load fuzz_load.cpp)
target_link_libraries(fuzz_load PRIVATE corehours_sources)
target_link_options(fuzz_load PRIVATE -fsanitize=fuzzer,${sanitizers})
