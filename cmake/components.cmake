# irvet uses only the headers of its dependencies, so that it links nothing but the C and C++ runtimes.
# Sets IRVET_NAME_INCLUDE_DIR.
function(irvet_find_headers name header debian_package)
  # Headers alone serve any target, so a cross build can use the host's.
  find_path(IRVET_${name}_INCLUDE_DIR ${header} PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
  if(NOT IRVET_${name}_INCLUDE_DIR)
    message(FATAL_ERROR "irvet needs <${header}>; on Debian, install ${debian_package}")
  endif()
  # It must not see the host's C library beside them, though.
  if(CMAKE_CROSSCOMPILING AND IRVET_${name}_INCLUDE_DIR STREQUAL /usr/include)
    cmake_path(GET header PARENT_PATH folder)
    file(COPY /usr/include/${folder} DESTINATION ${PROJECT_BINARY_DIR}/headers)
    set(IRVET_${name}_INCLUDE_DIR ${PROJECT_BINARY_DIR}/headers PARENT_SCOPE)
  endif()
endfunction()

irvet_find_headers(FMT fmt/core.h libfmt-dev)
irvet_find_headers(FAST_FLOAT fast_float/fast_float.h libfast-float-dev)
irvet_find_headers(JSON rapidjson/reader.h rapidjson-dev)

# What the linker needs to drop unused code.
if(APPLE)
  set(IRVET_STRIP_UNUSED LINKER:-dead_strip)
elseif(NOT MSVC AND NOT EMSCRIPTEN)
  set(IRVET_STRIP_UNUSED LINKER:--gc-sections)
endif()

# The language level and warnings of all our code.
function(irvet_warnings target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj /constexpr:steps10000000)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${IRVET_WERROR}>:-Werror>)
  endif()
endfunction()

# The same, for code that may include the headers of src/.
function(irvet_compile_settings target)
  irvet_warnings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${IRVET_FMT_INCLUDE_DIR} ${IRVET_JSON_INCLUDE_DIR}
    ${IRVET_FAST_FLOAT_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${IRVET_PORTABLE}>:IRVET_PORTABLE>
    $<$<BOOL:${IRVET_CHECK_FORMATS}>:IRVET_CHECK_FORMATS>)
  # MinGW's GCC assumes that an inline function clobbers only the registers that this unit's copy of it does, but the
  # linker may pick another unit's copy.
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
endfunction()

# For code in which checking a valid module spends little or no time. It compiles a third faster this way.
set(IRVET_COLD_OPTIONS "")
if(NOT MSVC)
  set(IRVET_COLD_OPTIONS "$<$<CONFIG:Release>:-O1>")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND IRVET_COLD_OPTIONS -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-tree-pta)
endif()

# Headers take longer to parse than a source does to compile, so the sources of a folder are compiled as one unit. Their
# file-scope names must therefore differ. -DIRVET_UNITY_BUILD=OFF compiles each alone, as clangd prefers.
function(irvet_unity_build target)
  # So that an edit rebuilds in seconds, a folder with more sources than this gets another unit.
  set(max_sources 14)
  # SMALL-FOLDER=FOLDER: the first joins the unit of the second.
  set(joins
    cli/project=cli/config engine/scan=engine vulkan/requires=vulkan/pipeline
    spirv=spirv/check spirv/grammar=spirv/check spirv/rules=spirv/check spirv/specialize=spirv/print
    spirv/rules/declarations=spirv/rules/types spirv/rules/layout=spirv/rules/values
    spirv/rules/opencl=spirv/rules/ml spirv/rules/sync=spirv/rules/flow
    tint=tint/read tint/print=tint/builder tosa=tosa/graph tosa/print=tosa/graph)
  set(cold_folders "(^|/)(cli|engine|report|print|builder|ml|stages|device|pipeline)(/|$)")
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    if(";${joins}" MATCHES ";${folder}=([^;]+)")
      set(folder ${CMAKE_MATCH_1})
    endif()
    string(MAKE_C_IDENTIFIER ${folder} name)
    list(LENGTH in_${name} position)
    list(APPEND in_${name} ${source})
    math(EXPR unit "${position} / ${max_sources}")
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${name}_${unit})
    if(folder MATCHES "${cold_folders}")
      # An option on the source itself would take it out of its unit.
      set_property(SOURCE ${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${name}_${unit}_cxx.cxx
        PROPERTY COMPILE_OPTIONS ${IRVET_COLD_OPTIONS})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${IRVET_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
endfunction()

# Every source under src/NAME becomes the object library irvet_NAME.
function(irvet_component name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/cli/os/")
  add_library(irvet_${name} OBJECT ${sources})
  irvet_compile_settings(irvet_${name})
  irvet_unity_build(irvet_${name} ${sources})
  set_target_properties(irvet_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(WIN32 AND IRVET_SHARED)
    target_compile_definitions(irvet_${name} PRIVATE IRVET_EXPORTS)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # The common headers are parsed once, and GCC need not collect its garbage before it has used 1 GB.
    target_compile_options(irvet_${name} PRIVATE --param=ggc-min-heapsize=1000000 -fpch-preprocess)
    # These passes cost compile time, and give no measurable gain at run time.
    target_compile_options(irvet_${name} PRIVATE -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-tree-slp-vectorize)
    if(name STREQUAL base)
      target_precompile_headers(irvet_base PRIVATE <algorithm> <array> <bit> <bitset> <charconv> <deque> <functional>
        <map> <memory> <stdexcept> <tuple> ${PROJECT_SOURCE_DIR}/src/base/backend.h)
    else()
      target_precompile_headers(irvet_${name} REUSE_FROM irvet_base)
    endif()
  endif()
endfunction()
