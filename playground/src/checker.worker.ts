import { load, type Irvet, type Options } from "irvet";
import { serve } from "./rpc";
import type { DeviceFile, State } from "./state";

const maxFindings = 200;
/** Graphviz takes minutes for more. */
const maxGraphCharacters = 200_000;

function optionsOf(irvet: Irvet, { name, target, devices }: State): Options {
  const list = (text = "") => (text.trim() ? text.split(",").map((item) => item.trim()) : undefined);
  return {
    name,
    maxErrors: maxFindings,
    pedantic: Boolean(target.pedantic),
    targetEnv: target.targetEnv || undefined,
    spec: Object.fromEntries((list(target.spec) ?? []).map((each) => each.split("=").map((part) => part.trim()))),
    device: devices.map(({ json, profile }) => irvet.parseDevice(json, profile)),
    tosaVersion: target.tosaVersion || undefined,
    profiles: list(target.profiles),
    level: target.level || undefined,
    extensions: list(target.extensions),
    allow: list(target.allow),
  };
}

function methodsOf(irvet: Irvet) {
  const rules = new Map(irvet.rules().map((rule) => [rule.id, rule]));
  return {
    check(state: State) {
      const options = optionsOf(irvet, state);
      const start = performance.now();
      const report = irvet.check(state.module, options);
      return {
        report,
        milliseconds: performance.now() - start,
        rules: new Map(report.diagnostics.map(({ rule }) => [rule, rules.get(rule)])),
      };
    },
    /** The text for Graphviz, or null if it is too large. */
    draw(state: State) {
      const dot = irvet.draw(state.module, optionsOf(irvet, state)).output;
      return dot.length > maxGraphCharacters ? null : dot;
    },
    requires: ({ module, name, target }: State) => irvet.requires(module, { name, pedantic: Boolean(target.pedantic) }),
    print: ({ module, name }: State) => irvet.print(module, { name }).output,
    detectFormat: ({ module, name }: Pick<State, "module" | "name">) => irvet.detectFormat(module, name),
    deviceName: ({ json, profile }: DeviceFile) => irvet.parseDevice(json, profile).name,
  };
}

export type Checker = ReturnType<typeof methodsOf>;

serve(load().then(methodsOf));
