# Installs the licence notice of each library that retrobump is compiled against, of its typeface, and
# of any further packages named. Much of their code lies in headers, and so is part of what we hand out.
function(retrobump_install_notices destination)
  file(STRINGS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/packages.txt lines REGEX "^library ")
  string(REGEX MATCHALL "[^ ;]+-dev" packages "${lines}")
  foreach(package IN LISTS packages ARGN ITEMS fonts-roboto-unhinted)
    # Debian keeps them here. Whoever packages for another system has that system's to add.
    if(EXISTS /usr/share/doc/${package}/copyright)
      file(REAL_PATH /usr/share/doc/${package}/copyright notice)
      install(FILES ${notice} DESTINATION ${destination} RENAME ${package}.txt)
    endif()
  endforeach()
  # The typeface's notice only refers to this one.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${destination}
          RENAME Apache-2.0.txt OPTIONAL)
endfunction()
