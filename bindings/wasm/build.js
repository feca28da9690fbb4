// Fills dist/, for `npm pack`. DIZHU_PROFILE names a cargo profile to use in place of `release`.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

process.chdir(import.meta.dirname);

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const messages = run(
  "cargo",
  "build",
  "--lib",
  "--target=wasm32-unknown-unknown",
  `--profile=${process.env.DIZHU_PROFILE ?? "release"}`,
  // Lets the compiler use vectors in the networks' loops.
  "--config=target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
  "--message-format=json-render-diagnostics",
);
const module = messages
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).filenames ?? [])
  .find((path) => path.endsWith(".wasm"));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
run("cargo", "run", "--example=glue", "--", module, "dist");
copyFileSync("dist/native.d.ts", "js/native.d.ts");

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin/tsc")], { stdio: "inherit" });

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
