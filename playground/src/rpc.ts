// Calls into a worker, so that the page never waits for a check or a layout.

type Methods = Record<string, (argument: never) => unknown>;

/** In the worker. `methods` may still be loading when the first call arrives. */
export function serve(methods: Promise<Methods>): void {
  onmessage = async ({ data: { method, argument }, ports: [reply] }) => {
    try {
      reply.postMessage({ result: (await methods)[method](argument as never) });
    } catch (error) {
      reply.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}

export class Remote<Served extends Methods> {
  #worker?: Worker;

  constructor(private readonly script: string) {}

  call<Method extends keyof Served>(method: Method, argument: Parameters<Served[Method]>[0]) {
    const worker = (this.#worker ??= new Worker(this.script, { type: "module" }));
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ method, argument }, [port2]);
    return new Promise<ReturnType<Served[Method]>>((resolve, reject) => {
      worker.onerror = () => reject(new Error(`cannot load ${this.script}`));
      port1.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
    });
  }

  /** Calls that are under way never return. The next one starts a new worker. */
  abandon(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
