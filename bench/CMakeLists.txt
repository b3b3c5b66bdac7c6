find_package(benchmark REQUIRED)

add_executable(irvet_bench bench.cpp)
irvet_compile_settings(irvet_bench)
target_link_libraries(irvet_bench PRIVATE irvet benchmark::benchmark)
