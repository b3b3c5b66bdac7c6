find_package(GTest REQUIRED)

# Each folder of tests/unit becomes build/tests/NAME_test, which may include any header of src/.
foreach(component base engine ${IRVET_IRS})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/unit/${component}/*.cpp)
  if(sources)
    add_executable(${component}_test ${sources})
    irvet_compile_settings(${component}_test)
    target_compile_options(${component}_test PRIVATE -O0)
    target_compile_definitions(${component}_test PRIVATE IRVET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${component}_test PRIVATE irvet GTest::gtest_main)
    add_test(NAME unit.${component} COMMAND ${component}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()
