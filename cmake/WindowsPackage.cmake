# The zip for Windows, which `./run package windows` makes. It needs no installing, so what a visitor
# opens lies at its top.

install(TARGETS retrobump retrobump_c retrobump_voodoo RUNTIME DESTINATION . ARCHIVE DESTINATION lib)
install(DIRECTORY capi/ DESTINATION include FILES_MATCHING PATTERN *.h)
install(FILES ${PROJECT_BINARY_DIR}/../web/retrobump.html README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(DIRECTORY examples/c examples/emulator DESTINATION examples FILES_MATCHING PATTERN *.c)
install(DIRECTORY demos/ DESTINATION demos PATTERN viewer EXCLUDE PATTERN web EXCLUDE)

install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
include(cmake/Notices.cmake)  # the page carries its own
retrobump_install_notices(notices)
install(DIRECTORY ${RETROBUMP_CROSS_LIBRARIES}/notices DESTINATION .)
# libcsv's notice only refers to these, as GCC's does.
foreach(licence LGPL-2.1 GPL-3)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION notices RENAME ${licence}.txt)
endforeach()

add_custom_target(retrobump_products)
add_dependencies(retrobump_products retrobump retrobump_c retrobump_voodoo)

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/..)
set(CPACK_PACKAGE_FILE_NAME retrobump-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
