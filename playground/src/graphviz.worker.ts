import { instance, type Viz } from "@viz-js/viz";
import { serve } from "./rpc";

function methodsOf(viz: Viz) {
  const options = { format: "svg", graphAttributes: { bgcolor: "transparent" } };
  // Graphviz cannot measure the browser's fonts, and only for a monospaced one is its guess close.
  return { toSvg: (dot: string) =>
    viz.renderString(dot.replaceAll("[fontname=Helvetica", "[fontname=Courier"), options) };
}

export type Graphviz = ReturnType<typeof methodsOf>;

serve(instance().then(methodsOf));
