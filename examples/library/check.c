/* Checks one module for Vulkan 1.3, through the C interface: check_c shader.spv */
#include <irvet/irvet.h>
#include <stdio.h>

static char bytes[1 << 24];

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 2;
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  irvet_options* options = irvet_options_create();
  if (!options || !irvet_options_set(options, "--target-env", "vulkan1.3")) return 2;
  irvet_validator* validator = irvet_validator_create(options);
  irvet_options_destroy(options);
  if (!validator) return 2;

  irvet_report* report = irvet_check(validator, bytes, size, IRVET_FORMAT_SPV);
  irvet_validator_destroy(validator);
  if (!report) return 2;

  for (size_t i = 0; i < irvet_report_diagnostic_count(report); ++i) {
    const irvet_diagnostic* found = irvet_report_diagnostic(report, i);
    printf("instruction %u: %s [%s]\n", irvet_location_instruction(irvet_diagnostic_location(found)),
           irvet_diagnostic_message(found), irvet_diagnostic_rule(found));
  }
  const int status = irvet_report_valid(report) ? 0 : 1;
  irvet_report_destroy(report);
  return status;
}
