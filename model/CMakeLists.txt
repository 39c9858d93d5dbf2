# SPDX-License-Identifier: GPL-3.0-or-later
# At -O2 alone, GCC vectorizes only loops with a known trip count.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-ftree-vectorize>)

# The model links no Qt module but Core and Sql.
corehours_add_layer(slurm PUBLIC Qt6::Core)
corehours_add_layer(support PUBLIC Threads::Threads)
corehours_add_layer(data PUBLIC absl::flat_hash_map absl::flat_hash_set)
corehours_add_layer(sources PUBLIC Qt6::Sql
    PRIVATE LibArchive::LibArchive ZLIB::ZLIB simdjson::simdjson PkgConfig::Highway PkgConfig::Zstd)
corehours_add_layer(query)
corehours_add_layer(analysis)
corehours_add_layer(presentation)
corehours_add_layer(document)
set_target_properties(corehours_support corehours_presentation corehours_document PROPERTIES AUTOMOC ON)

# Highway includes this file into itself, once for each instruction set.
set_source_files_properties(sources/formats/sacct_text/delimiter_scanner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
