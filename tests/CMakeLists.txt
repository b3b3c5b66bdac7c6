find_package(GTest REQUIRED)

# Each folder of tests/unit becomes build/tests/NAME_test, which may include any header of src/.
foreach(component base cli engine report ${IRVET_IRS})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/unit/${component}/*.cpp)
  if(sources)
    add_executable(${component}_test ${sources})
    irvet_compile_settings(${component}_test)
    irvet_unity_build(${component}_test ${sources})
    target_compile_options(${component}_test PRIVATE -O0)
    target_compile_definitions(${component}_test PRIVATE IRVET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${component}_test PRIVATE irvet GTest::gtest_main)
    add_test(NAME unit.${component} COMMAND ${component}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()
target_sources(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/batch/input_file.cpp
  ${PROJECT_SOURCE_DIR}/src/cli/batch/hex_dump.cpp ${PROJECT_SOURCE_DIR}/src/cli/os/posix.cpp)

add_test(NAME cases
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py $<TARGET_FILE:irvet_program> --coverage)
add_test(NAME cases.general_paths
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py $<TARGET_FILE:irvet_program>)
set_tests_properties(cases.general_paths PROPERTIES ENVIRONMENT IRVET_NO_FAST_PATHS=1)

# tests/FOLDER/test_NAME.py becomes the test FOLDER.NAME.
foreach(folder program package)
  file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}." name ${module})
    add_test(NAME ${name}
      COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/${folder} -p ${module}.py
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "IRVET=$<TARGET_FILE:irvet_program>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/program")
  endforeach()
endforeach()

# For tests/integrations, which `.ci/run integrations` runs.
find_library(IRVET_VULKAN_LOADER vulkan)
if(TARGET irvet_layer AND IRVET_VULKAN_LOADER)
  add_executable(vulkan_app integrations/vulkan_app.cpp)
  irvet_warnings(vulkan_app)
  target_include_directories(vulkan_app SYSTEM PRIVATE ${IRVET_VULKAN_INCLUDE_DIR})
  target_compile_options(vulkan_app PRIVATE -O0)
  target_link_libraries(vulkan_app PRIVATE ${IRVET_VULKAN_LOADER})
endif()

include(corpus.cmake)
