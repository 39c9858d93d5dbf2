# SPDX-License-Identifier: GPL-3.0-or-later
# Install rules, and the CPack configuration of the .deb and the tarball.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(GNUInstallDirs)
set(data_directory ${CMAKE_INSTALL_DATADIR})
set(resource_directory ${PROJECT_SOURCE_DIR}/resources)

install(TARGETS corehours)
install(FILES ${resource_directory}/desktop/corehours.desktop DESTINATION ${data_directory}/applications)
install(FILES ${resource_directory}/desktop/local.corehours.corehours.metainfo.xml
    DESTINATION ${data_directory}/metainfo)
install(FILES ${resource_directory}/desktop/corehours.mime.xml
    DESTINATION ${data_directory}/mime/packages RENAME corehours.xml)
install(FILES ${resource_directory}/desktop/corehours.bash
    DESTINATION ${data_directory}/bash-completion/completions RENAME corehours)
install(FILES ${resource_directory}/icons/corehours.svg DESTINATION ${data_directory}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md ${PROJECT_SOURCE_DIR}/LICENSE
    TYPE DOC OPTIONAL)
install(FILES ${resource_directory}/fonts/LICENSE.txt TYPE DOC RENAME LICENSE.Inter)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

# The program generates its man page. The file is then removed, so `sudo cmake --install` leaves no root-owned file.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/corehours.1)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:corehours>\" --man-page OUTPUT_FILE \"${man_page}\"
    COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(CODE "file(REMOVE \"${man_page}\")")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_PACKAGE_CONTACT "Corehours maintainers <maintainers@users.noreply.corehours.example>")
set(CPACK_PACKAGE_FILE_NAME corehours-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "\
Corehours reads Slurm accounting data from sacct exports, slurmdbd dumps or the
live database, and shows usage, efficiency, waiting times and the load on each
node. It saves charts, tables and reports from its window or the command line.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/finish_staging.cmake)
set(CPACK_COREHOURS_COMPILER ${CMAKE_CXX_COMPILER})
set(CPACK_COREHOURS_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Runtime dependencies that dpkg-shlibdeps cannot detect. The X11 and offscreen plug-ins come with Qt Gui.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "hicolor-icon-theme, libqt6sql6-mysql, libqt6sql6-sqlite, qt6-qpa-plugins, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
include(CPack)
