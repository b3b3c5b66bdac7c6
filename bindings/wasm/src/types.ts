// Options, and results. The keys of results are those of irvet's JSON format.

export type Format = "spv" | "spvasm" | "mlir" | "mlirbc" | "tosa" | "tir" | "vgf" | "json";
export type Severity = "error" | "warning";
type Names = string | readonly string[];

/** A module, as text or bytes. */
export type Input = string | ArrayBuffer | ArrayBufferView;

/** A Vulkan device, from `parseDevice`. */
export interface Device {
  readonly name: string;
}

/** Each but the first two is a flag of `irvet check`. Of ignore, warn and deny, the last key that matches wins. */
export interface Options {
  /** For reports. Its suffix gives the format, if no magic number does. */
  name?: string;
  inputFormat?: Format;

  pedantic?: boolean;
  compat?: boolean;
  ignore?: Names;
  warn?: Names;
  deny?: Names;
  maxErrors?: number;

  /** A string is a version, from "vulkan1.0" to "vulkan1.4". */
  device?: Device | string | readonly (Device | string)[];
  entryPoint?: Names;
  /** By SpecId or by name. */
  spec?: Readonly<Record<string, boolean | number | bigint>>;

  targetEnv?: string;
  relaxBlockLayout?: boolean;
  uniformBufferStandardLayout?: boolean;
  scalarBlockLayout?: boolean;
  workgroupScalarBlockLayout?: boolean;
  skipBlockLayout?: boolean;
  relaxLogicalPointer?: boolean;
  relaxStructStore?: boolean;
  allowLocalsizeid?: boolean;
  allowOffsetTextureOperand?: boolean;
  allowVulkan32BitBitwise?: boolean;
  beforeHlslLegalization?: boolean;
  bufferDescriptorLayout?: string;
  imageDescriptorLayout?: string;
  samplerDescriptorLayout?: string;
  tensorDescriptorLayout?: string;
  maxStructMembers?: number;
  maxStructDepth?: number;
  maxLocalVariables?: number;
  maxGlobalVariables?: number;
  maxSwitchBranches?: number;
  maxFunctionArgs?: number;
  maxControlFlowNestingDepth?: number;
  maxAccessChainIndexes?: number;
  maxIdBound?: number;

  tosaVersion?: string;
  profiles?: Names;
  extensions?: Names;
  level?: string;
  relaxed?: boolean;
  allowInvalidTypeCombinations?: boolean;

  allow?: Names;
  instructionNumbers?: boolean;
}

/** A message and its place in the module. Lines and columns count from 1, and columns count code points. */
export interface Note {
  message: string;
  file?: string;
  instruction?: number;
  offset?: number;
  line?: number;
  column?: number;
  end_column?: number;
  function?: string;
  source?: { file: string; line?: number; column?: number };
}

export interface Diagnostic extends Note {
  rule: string;
  severity: Severity;
  vuid?: string;
  help?: string;
  device?: string;
  obstacle?: string;
  notes?: Note[];
  table?: { columns: string[]; rows: string[][]; marked_row?: number };
}

export interface Report {
  file: string;
  ir?: "spirv" | "tosa" | "tint";
  valid: boolean;
  diagnostics: Diagnostic[];
  omitted?: number;
  operators?: { checked: number; skipped: number };
  /** What the program prints. */
  text: string;
}

export interface Requirements extends Report {
  needs: { kind: string; value: string; reasons?: Note[] }[];
  entry_points: {
    name: string;
    stage: string;
    workgroup_size?: [number, number, number];
    shared_memory_bytes: number;
    push_constant_bytes?: number;
  }[];
  flags: string[];
}

export interface Listing extends Report {
  /** Empty if the module cannot be read. */
  output: string;
}

export interface Rule {
  id: string;
  summary: string;
  spec: string;
  url?: string;
  severity: Severity | "off";
  pedantic: Severity | "off";
  compat: Severity | "off";
  ignorable: boolean;
  vuids: string[];
}
