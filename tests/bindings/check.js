#!/usr/bin/env node
// The part of irvet's command line that tests/run_cases.py uses, on top of the npm package.
import { readFileSync } from "node:fs";
import { load } from "irvet";

const irvet = await load();
const [command, ...words] = process.argv.slice(2);
const types = readFileSync(new URL("types.d.ts", import.meta.resolve("irvet")), "utf8");
const options = {};
const paths = [];
while (words.length) {
  const word = words.shift();
  const [, flag, value] = word.match(/^--([^=]*)(?:=(.*))?/) ?? [];
  const key = flag?.replace(/-(.)/g, (_, start) => start.toUpperCase());
  if (!key) paths.push(word);
  else if (key === "pipeline" || types.includes(` ${key}?: boolean`)) options[key] = true;
  else (options[key] ??= []).push(value ?? words.shift());
}

const { format, pipeline, inputFormat, ...rest } = options;
rest.inputFormat = inputFormat?.[0];
rest.device &&= rest.device.map((given) => {
  const [path, profile] = given.split("#");
  return path.endsWith(".json") ? irvet.parseDevice(readFileSync(path), profile) : given;
});
if (command === "rules" && !format) console.log(irvet.rules().map(({ id }) => id).join("\n"));
const reports = pipeline
  ? irvet.checkPipeline(Object.fromEntries(paths.map((path) => [path, readFileSync(path)])), rest)
  : paths.map((name) => irvet.check(readFileSync(name), { ...rest, name }));
for (const report of reports) console.log(JSON.stringify(report));
process.exitCode = reports.every(({ valid }) => valid) ? 0 : 1;
