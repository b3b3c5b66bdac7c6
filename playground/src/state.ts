// What the page shows, and the link that reproduces it.

export interface DeviceFile {
  json: string;
  profile: string;
}

export interface State {
  /** A file's name, whose suffix can give the format. */
  name: string;
  module: string | Uint8Array<ArrayBuffer>;
  /** The values of the target form, by the name of their option. */
  target: Record<string, string>;
  devices: DeviceFile[];
  tab: "graph" | "needs";
}

const maxLinkedBytes = 1 << 20;
/** So that a crafted link cannot expand to gigabytes. */
const maxUnpackedBytes = 16 << 20;

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** The fragment of a URL, which a browser never sends. Undefined if the module is too large for a link. */
export async function toFragment(state: State): Promise<string | undefined> {
  if (state.module.length > maxLinkedBytes) return undefined;
  const module = typeof state.module === "string" ? state.module : { base64: toBase64(state.module) };
  const packed = new Blob([JSON.stringify({ ...state, module })]).stream().pipeThrough(new CompressionStream("gzip"));
  return `#v1:${toBase64(new Uint8Array(await new Response(packed).arrayBuffer()))}`;
}

/** Throws if the fragment is damaged. */
export async function fromFragment(fragment: string): Promise<State> {
  if (!fragment.startsWith("#v1:")) throw new Error("unknown version");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > maxUnpackedBytes) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([fromBase64(decodeURIComponent(fragment.slice(4)))]).stream();
  const saved = await new Response(packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).json();
  return {
    name: String(saved.name),
    module: typeof saved.module === "string" ? saved.module : fromBase64(saved.module.base64),
    target: Object.fromEntries(Object.entries(saved.target).map(([key, value]) => [key, String(value)])),
    devices: saved.devices.map(({ json, profile }: DeviceFile) => ({ json: String(json), profile: String(profile) })),
    tab: saved.tab === "needs" ? "needs" : "graph",
  };
}
