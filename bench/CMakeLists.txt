find_package(benchmark REQUIRED)

# bench/IR_bench.cpp becomes build/bench/IR_bench.
foreach(ir IN LISTS IRVET_IRS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${ir}_bench.cpp)
    add_executable(${ir}_bench ${ir}_bench.cpp)
    irvet_compile_settings(${ir}_bench)
    target_link_libraries(${ir}_bench PRIVATE irvet benchmark::benchmark)
  endif()
endforeach()
