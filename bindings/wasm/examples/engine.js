// `dizhu engine` in Node: a query on each line, and an answer on each line.

import { createInterface } from "node:readline";
import { answer, init } from "dizhu";

await init();
for await (const line of createInterface({ input: process.stdin })) {
  if (line.trim()) console.log(answer(line));
}
