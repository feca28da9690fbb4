import { DizhuError } from "./errors.js";
import instantiate from "./native.js";

type Source = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let loaded = false;

/**
 * Loads the WebAssembly module, once however often it is called.
 *
 * @param source The module or its address, where it cannot be found beside this file.
 */
export function init(source?: Source): Promise<void> {
  loading ??= load(source ?? new URL("./native_bg.wasm", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: Source): Promise<void> {
  // Node cannot fetch a file. An `import` of its module here would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const isFile = files && source instanceof URL && source.protocol === "file:";
  await instantiate({ module_or_path: isFile ? await files.readFile(source) : source });
  loaded = true;
}

/** Calls into the module, which throws a refusal as JSON text. */
export function native<Result>(call: () => Result): Result {
  if (!loaded) throw new Error("dizhu is not loaded yet: await init() first");
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new DizhuError(JSON.parse(thrown)) : thrown;
  }
}

/** A value as the module takes it. One that is left out becomes null, for the module to refuse. */
export const json = (value: unknown): string => JSON.stringify(value) ?? "null";
