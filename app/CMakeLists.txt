# SPDX-License-Identifier: GPL-3.0-or-later
# The commands use the document and render layers, and no widget of ours. Only the executable links the window.
set(executable_sources completion.cpp main.cpp man_page.cpp window_command.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
list(REMOVE_ITEM sources ${executable_sources})
add_library(corehours_commands STATIC ${sources})
target_compile_definitions(corehours_commands PUBLIC COREHOURS_VERSION="${PROJECT_VERSION}")
target_link_libraries(corehours_commands PUBLIC corehours_render)

add_executable(corehours ${executable_sources})
target_link_libraries(corehours PRIVATE corehours_commands corehours_window)
