# `cmake --install`, and a Debian package from `cpack`. What is installed can be moved to another prefix.
include(CMakePackageConfigHelpers)

foreach(target irvet irvet_shared irvet_program)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT irvet-targets)
  endif()
endforeach()
install(DIRECTORY include/irvet TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/irvet)
write_basic_package_version_file(irvet-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT irvet-targets NAMESPACE irvet:: DESTINATION ${package_folder})
install(FILES cmake/irvet-config.cmake cmake/irvet_check.cmake ${PROJECT_BINARY_DIR}/irvet-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/irvet.pc.in irvet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/irvet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET irvet_manual)
  install(FILES ${generated}/irvet.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/irvet DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${generated}/_irvet DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The irvet project")
  set(CPACK_PACKAGE_DESCRIPTION "irvet says whether a compiler's output is legal for a target, and if not, where and why.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
