# docs/testing.md describes these programs, and run.py starts them.
add_library(fuzz_input OBJECT input.cpp)
add_library(fuzz_target OBJECT target.cpp device_target.cpp scan_target.cpp mutate.cpp)
irvet_compile_settings(fuzz_input)
irvet_compile_settings(fuzz_target)

function(irvet_fuzz_program name)
  add_executable(${name} ${ARGN})
  irvet_compile_settings(${name})
  target_link_libraries(${name} PRIVATE fuzz_input irvet)
endfunction()

set(target_objects $<TARGET_OBJECTS:fuzz_target>)

if(IRVET_WITH_SPIRV)
  target_sources(fuzz_target PRIVATE mutate_spirv.cpp)
  target_compile_definitions(fuzz_target PRIVATE IRVET_WITH_SPIRV)
  irvet_fuzz_program(fuzz_assemble assemble.cpp)
endif()

if(IRVET_FUZZ)
  irvet_fuzz_program(fuzz_guided ${target_objects})
  target_link_options(fuzz_guided PRIVATE -fsanitize=fuzzer)
  # Coverage of the mutators would only mislead the search.
  target_compile_options(fuzz_input PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(fuzz_target PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

if(IRVET_TESTS)
  irvet_fuzz_program(fuzz_seeded driver.cpp ${target_objects})
  set(spirv_formats spv spvasm scan device)
  set(tosa_formats mlir mlirbc tosa json vgf)
  set(tint_formats tir)
  foreach(ir IN LISTS IRVET_IRS)
    foreach(format IN LISTS ${ir}_formats)
      add_test(NAME fuzz.${format}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${PROJECT_BINARY_DIR} ${format} --runs 3000)
      set_tests_properties(fuzz.${format} PROPERTIES TIMEOUT 600)
    endforeach()
  endforeach()
endif()
