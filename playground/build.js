// Bundles the playground into build-playground. With `--serve PORT`, also serves that folder on localhost.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const here = import.meta.dirname;
const outdir = join(here, "../build-playground");

/** Returns the server's address, and a function that stops it. */
export async function build(port) {
  rmSync(outdir, { recursive: true, force: true });
  cpSync(join(here, "index.html"), join(outdir, "index.html"));
  cpSync(fileURLToPath(import.meta.resolve("irvet/irvet.wasm")), join(outdir, "irvet.wasm"));
  const bundler = await context({
    absWorkingDir: here,
    entryPoints: ["src/main.ts", "src/checker.worker.ts", "src/graphviz.worker.ts", "src/style.css"],
    loader: { ".spvasm": "text", ".mlir": "text", ".tir": "text", ".json": "text" },
    bundle: true,
    minify: true,
    format: "esm",
    outdir,
  });
  await bundler.rebuild();
  if (port === undefined) return bundler.dispose();
  const server = await bundler.serve({ servedir: outdir, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${server.port}/`, stop: () => bundler.dispose() };
}

if (process.argv[1] === import.meta.filename) {
  const server = await build(process.argv[2] === "--serve" ? Number(process.argv[3]) : undefined);
  if (server) console.log(`The playground is at ${server.address}; press Ctrl-C to stop`);
}
