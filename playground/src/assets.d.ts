// build.js loads these as text.
declare module "*.spvasm" { const text: string; export default text; }
declare module "*.mlir" { const text: string; export default text; }
declare module "*.tir" { const text: string; export default text; }
declare module "*.json" { const text: string; export default text; }
