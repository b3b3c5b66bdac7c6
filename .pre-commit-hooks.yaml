# Hooks for https://pre-commit.com. irvet must be on the path; irvet.toml configures it.
- id: irvet
  name: irvet
  description: Check SPIR-V, TOSA and Tint IR
  entry: irvet check --quiet
  language: system
  files: (?i)\.(spv|spvasm|mlir|mlirbc|tosa|vgf|tir)$
  require_serial: true
