# irvet_check(TARGET name FILES file... [OPTIONS flag...])
#
# Checks each file as a part of building the target, and again only when the file, the flags, irvet.toml or irvet
# change. A valid file produces no output.
# The target must be of the current directory. If there is none of that name, one is added to the default build.
function(irvet_check)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET" "FILES;OPTIONS")
  if(NOT arg_TARGET OR NOT arg_FILES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: irvet_check(TARGET name FILES file... [OPTIONS flag...])")
  endif()
  if(NOT TARGET ${arg_TARGET})
    add_custom_target(${arg_TARGET} ALL)
  endif()
  # The command runs in the build tree, so look for irvet.toml from the source folder.
  set(folder ${CMAKE_CURRENT_SOURCE_DIR})
  cmake_path(GET folder ROOT_PATH root)
  while(NOT EXISTS ${folder}/irvet.toml AND NOT folder STREQUAL root)
    cmake_path(GET folder PARENT_PATH folder)
  endwhile()
  set(config "")
  if(EXISTS ${folder}/irvet.toml)
    set(config ${folder}/irvet.toml)
    list(PREPEND arg_OPTIONS --config ${config})
  endif()
  set(stamps ${CMAKE_CURRENT_BINARY_DIR}/irvet_check)
  list(REMOVE_DUPLICATES arg_FILES)
  foreach(file IN LISTS arg_FILES)
    # As elsewhere in CMake, a relative path names a source file, or else a generated one.
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
      get_filename_component(path ${file} ABSOLUTE)
    else()
      get_filename_component(path ${file} ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    string(MD5 stamp "${arg_TARGET};${path};${arg_OPTIONS}")
    add_custom_command(OUTPUT ${stamps}/${stamp}
      COMMAND irvet::program check --quiet ${arg_OPTIONS} ${path}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${stamps}
      COMMAND ${CMAKE_COMMAND} -E touch ${stamps}/${stamp}
      DEPENDS ${path} ${config} $<TARGET_FILE:irvet::program>
      COMMENT "Checking ${file}" VERBATIM)
    target_sources(${arg_TARGET} PRIVATE ${stamps}/${stamp})
  endforeach()
endfunction()
