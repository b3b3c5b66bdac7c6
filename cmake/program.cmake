# The program, irvet::program, with its manual page and completions.
irvet_find_headers(TOML toml++/toml.h libtomlplusplus-dev)
irvet_component(cli)
target_include_directories(irvet_cli SYSTEM PRIVATE ${IRVET_TOML_INCLUDE_DIR})
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
target_sources(irvet_cli PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/os/${system}.cpp)

add_executable(irvet_program $<TARGET_OBJECTS:irvet_cli>)
add_executable(irvet::program ALIAS irvet_program)
set_target_properties(irvet_program PROPERTIES OUTPUT_NAME irvet EXPORT_NAME program SKIP_BUILD_RPATH ON
  ARCHIVE_OUTPUT_NAME irvet_program)  # on Windows, its import library must not replace that of the DLL
target_link_libraries(irvet_program PRIVATE irvet)

# Loading shared libraries and relocating tables would take twice as long as the rest of a run on one shader.
option(IRVET_STATIC_PROGRAM "Link the program statically, at a fixed address" ON)
target_link_options(irvet_program PRIVATE ${IRVET_STRIP_UNUSED})
if(MSVC)
  find_package(unofficial-getopt-win32 REQUIRED)
  target_link_libraries(irvet_cli PRIVATE unofficial::getopt-win32::getopt)
  target_link_libraries(irvet_program PRIVATE unofficial::getopt-win32::getopt shlwapi)
  target_link_options(irvet_program PRIVATE /STACK:8388608)
elseif(MINGW)
  target_link_libraries(irvet_program PRIVATE shlwapi)
  target_link_options(irvet_program PRIVATE -static LINKER:--stack,8388608)
elseif(NOT APPLE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static IRVET_HAS_STATIC_LIBC)
  if(IRVET_STATIC_PROGRAM AND IRVET_HAS_STATIC_LIBC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(irvet_program PRIVATE -static)
    # Linux caches a file in pieces as large as the writes that made it. The linker's are small and objcopy's large, so
    # the copy starts with a third fewer page faults.
    if(CMAKE_OBJCOPY)
      add_custom_command(TARGET irvet_program POST_BUILD
        COMMAND ${CMAKE_OBJCOPY} $<TARGET_FILE:irvet_program> $<TARGET_FILE:irvet_program>.new
        COMMAND ${CMAKE_COMMAND} -E rename $<TARGET_FILE:irvet_program>.new $<TARGET_FILE:irvet_program> VERBATIM)
    endif()
  elseif(NOT CMAKE_CXX_FLAGS MATCHES "libc\\+\\+")
    target_link_options(irvet_program PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

if(IRVET_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${generated})
  add_custom_command(OUTPUT ${generated}/irvet.1 ${generated}/irvet ${generated}/_irvet
    COMMAND irvet_program generate man > ${generated}/irvet.1
    COMMAND irvet_program generate bash > ${generated}/irvet
    COMMAND irvet_program generate zsh > ${generated}/_irvet
    DEPENDS irvet_program
    COMMENT "Writing the manual page and completions" VERBATIM)
  add_custom_target(irvet_manual ALL DEPENDS ${generated}/irvet.1)
endif()
