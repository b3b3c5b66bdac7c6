# The program, irvet::program, with its manual page and completions.
irvet_find_headers(JSON nlohmann/json.hpp nlohmann-json3-dev)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

irvet_component(report)
target_include_directories(irvet_report SYSTEM PRIVATE ${IRVET_JSON_INCLUDE_DIR})
irvet_component(cli)
# Checking a valid module hardly runs this code.
foreach(target irvet_report irvet_cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
endforeach()

# The examples of `irvet explain`. The source is only strings, so a changed case file costs little more than a link.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
list(TRANSFORM IRVET_IRS PREPEND ${PROJECT_SOURCE_DIR}/tests/cases/ OUTPUT_VARIABLE case_folders)
list(APPEND case_folders ${PROJECT_SOURCE_DIR}/tests/cases/graphs)
list(TRANSFORM case_folders APPEND /* OUTPUT_VARIABLE case_patterns)
file(GLOB_RECURSE case_files CONFIGURE_DEPENDS ${case_patterns} ${PROJECT_SOURCE_DIR}/tests/case_files.py)
add_custom_command(OUTPUT ${generated}/examples.cpp
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/embed_examples.py ${generated}/examples.cpp ${case_folders}
  DEPENDS tests/embed_examples.py ${case_files}
  COMMENT "Picking examples from the case files" VERBATIM)

add_executable(irvet_program $<TARGET_OBJECTS:irvet_cli> $<TARGET_OBJECTS:irvet_report> ${generated}/examples.cpp)
add_executable(irvet::program ALIAS irvet_program)
set_target_properties(irvet_program PROPERTIES OUTPUT_NAME irvet EXPORT_NAME program SKIP_BUILD_RPATH ON)
target_link_libraries(irvet_program PRIVATE irvet)

# Loading shared libraries and relocating tables would take twice as long as the rest of a run on one shader.
option(IRVET_STATIC_PROGRAM "Link the program statically, at a fixed address" ON)
include(CheckLinkerFlag)
check_linker_flag(CXX -static IRVET_HAS_STATIC_LIBC)
if(IRVET_STATIC_PROGRAM AND IRVET_HAS_STATIC_LIBC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(irvet_program PRIVATE -static LINKER:--gc-sections)
else()
  target_link_options(irvet_program PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

if(IRVET_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${generated}/irvet.1 ${generated}/irvet ${generated}/_irvet
    COMMAND irvet_program generate man > ${generated}/irvet.1
    COMMAND irvet_program generate bash > ${generated}/irvet
    COMMAND irvet_program generate zsh > ${generated}/_irvet
    DEPENDS irvet_program
    COMMENT "Writing the manual page and completions" VERBATIM)
  add_custom_target(irvet_manual ALL DEPENDS ${generated}/irvet.1)
endif()
