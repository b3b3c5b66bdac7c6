# Scores the program on public corpora with recorded verdicts, where a folder `shared` beside the checkout has them.
get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)

# Further arguments go to the scorer. By default every verdict must match, but for those in deviations.tsv.
function(score ir corpora)
  if(EXISTS ${shared}/tools/score AND (ir IN_LIST IRVET_IRS OR (ir STREQUAL vulkan AND IRVET_WITH_SPIRV)))
    list(GET corpora 0 name)
    list(TRANSFORM corpora REPLACE ".+" "${shared}/corpus/${ir}/\\0.jsonl.xz")
    add_test(NAME corpus.${ir}.${name} COMMAND Python3::Interpreter -B ${shared}/tools/score $<TARGET_FILE:irvet_program>
      ${corpora} --deviations ${CMAKE_CURRENT_SOURCE_DIR}/deviations.tsv ${ARGN})
  endif()
endfunction()

score(spirv "rules;assembly;shaders;graphs"              --min-place 85 --min-vuid 99)
score(spirv "beyond;faults")
score(tosa  "rules;types;forms;models;beyond"            --min-place 95)
score(tosa  "bytecode")
score(tosa  "faults;newest;producers")
score(tint  "rules;programs;transforms;form-2024;beyond" --min-place 90)
score(tint  "faults")
score(vulkan "device;pipeline;spec;beyond" --min-accepted 99.8 --min-rejected 99.5 --min-vuid 98)
