# SPDX-License-Identifier: GPL-3.0-or-later
# Parsing Qt's headers is most of the time that a unit takes to compile and to lint.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 48)

corehours_add_layer(render PUBLIC Qt6::Gui PRIVATE Qt6::Charts Qt6::Svg LibArchive::LibArchive PkgConfig::XlsxWriter)
corehours_add_layer(widgets PUBLIC Qt6::Widgets PRIVATE Qt6::DBus Qt6::Svg)
corehours_add_layer(dialogs)
corehours_add_layer(pages)
corehours_add_layer(window)
set_target_properties(corehours_widgets corehours_dialogs corehours_pages corehours_window PROPERTIES AUTOMOC ON)

set(resource_directory ${PROJECT_SOURCE_DIR}/resources)
file(GLOB fonts CONFIGURE_DEPENDS ${resource_directory}/fonts/*.otf)
qt_add_resources(corehours_render fonts PREFIX / BASE ${resource_directory} FILES ${fonts} OPTIONS --no-compress)

file(GLOB_RECURSE style_files CONFIGURE_DEPENDS ${resource_directory}/icons/*.svg ${resource_directory}/style/*.qss)
qt_add_resources(corehours_widgets style PREFIX / BASE ${resource_directory} FILES ${style_files} OPTIONS --no-compress)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(corehours_dialogs manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
