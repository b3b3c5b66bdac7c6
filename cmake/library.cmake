# The libraries irvet::irvet (static) and irvet::shared, from the same objects.
set(IRVET_OBJECTS "")
foreach(component base report engine vulkan ${IRVET_IRS})
  irvet_component(${component})
  list(APPEND IRVET_OBJECTS $<TARGET_OBJECTS:irvet_${component}>)
endforeach()

# Devices are part of the public interface in every build. The rest of src/vulkan needs SPIR-V.
if(NOT IRVET_WITH_SPIRV)
  get_target_property(sources irvet_vulkan SOURCES)
  list(FILTER sources INCLUDE REGEX "/src/vulkan/device/")
  set_target_properties(irvet_vulkan PROPERTIES SOURCES "${sources}")
endif()

if(TARGET irvet_tosa)
  irvet_find_headers(FLATBUFFERS flatbuffers/flatbuffers.h libflatbuffers-dev)
  target_include_directories(irvet_tosa SYSTEM PRIVATE ${IRVET_FLATBUFFERS_INCLUDE_DIR})
endif()

list(TRANSFORM IRVET_IRS TOUPPER OUTPUT_VARIABLE definitions)
list(TRANSFORM definitions PREPEND IRVET_WITH_)
target_compile_definitions(irvet_engine PRIVATE ${definitions} IRVET_VERSION="${PROJECT_VERSION}")

# These have a file-scope `using enum`, which would change the files that follow them in a unity build.
set_source_files_properties(
  src/spirv/rules/decorations/decoration.cpp
  src/spirv/rules/extended/opencl_std.cpp
  src/spirv/rules/interface/mode.cpp
  src/tosa/spec/attributes.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# This one must configure {fmt} before anything includes that.
set_source_files_properties(src/base/format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "${IRVET_COLD_OPTIONS}")

function(irvet_export_only target version_script)
  if(UNIX AND NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--version-script=${version_script})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${version_script})
  endif()
endfunction()

function(irvet_library target kind export_name)
  add_library(${target} ${kind} ${IRVET_OBJECTS})
  add_library(irvet::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME irvet EXPORT_NAME ${export_name})
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

irvet_library(irvet STATIC irvet)
if(MSVC)
  set_target_properties(irvet PROPERTIES OUTPUT_NAME irvet_static)  # irvet.lib belongs to the DLL
else()
  # A project that enables only C links with the C compiler.
  target_link_libraries(irvet INTERFACE $<$<LINK_LANGUAGE:C>:$<IF:$<PLATFORM_ID:Darwin>,c++,stdc++>> $<$<LINK_LANGUAGE:C>:m>)
endif()

if(IRVET_SHARED)
  irvet_library(irvet_shared SHARED shared)
  # The C interface keeps its ABI; raise SOVERSION when a type of the C++ interface changes its layout.
  set_target_properties(irvet_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
  target_link_options(irvet_shared PRIVATE ${IRVET_STRIP_UNUSED})
  irvet_export_only(irvet_shared ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  if(MINGW)
    set_target_properties(irvet_shared PROPERTIES PREFIX "")
    target_link_options(irvet_shared PRIVATE -static)
  endif()
endif()
