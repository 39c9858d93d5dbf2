# SPDX-License-Identifier: GPL-3.0-or-later
# CPack runs this for each format, after installing into a staging directory and before packing it.
function(run_script script)
    execute_process(COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
    run_script(add_runtime.sh "${CPACK_TEMPORARY_DIRECTORY}/usr" "${CPACK_COREHOURS_COMPILER}")
    run_script(deb/finish.sh "${CPACK_TEMPORARY_DIRECTORY}/usr" ${CPACK_PACKAGE_VERSION} "${CPACK_PACKAGE_CONTACT}")
elseif(CPACK_GENERATOR STREQUAL "TGZ")
    run_script(add_runtime.sh "${CPACK_TEMPORARY_DIRECTORY}" "${CPACK_COREHOURS_COMPILER}")
    run_script(tarball/bundle.sh "${CPACK_TEMPORARY_DIRECTORY}" "${CPACK_COREHOURS_QT_PLUGINS}")
endif()
