# irvet.wasm: the C interface, with no JavaScript from Emscripten. It exports the functions that src/core.ts declares.
file(READ src/core.ts declarations)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/core.ts)
string(REGEX MATCHALL "  irvet_[a-z_]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "  " "_")
list(JOIN exports , exports)

add_executable(irvet_wasm ${IRVET_OBJECTS})
set_target_properties(irvet_wasm PROPERTIES OUTPUT_NAME irvet SUFFIX .wasm)
# At -O2, Emscripten runs wasm-opt, which must be as new as it is.
target_link_options(irvet_wasm PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  -sEXPORTED_FUNCTIONS=${exports},_malloc,_free LINKER:--strip-all)
