# The native part of the Python package. pyproject.toml builds it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS native.cpp)
irvet_warnings(_native)
target_link_libraries(_native PRIVATE irvet::irvet)
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

install(TARGETS _native LIBRARY DESTINATION irvet)
install(PROGRAMS $<TARGET_FILE:irvet::program> DESTINATION ${SKBUILD_SCRIPTS_DIR})
