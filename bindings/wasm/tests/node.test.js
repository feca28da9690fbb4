import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answer, Bot, Game, init, query } from "dizhu";

const DEAL = {
  hands: ["5555666777888QKA2", "33339TJQQQKKKAAA2", "4444678999TTTJJJ2"],
  kitty: "2BR",
};

function playOut(game, bot) {
  while (game.turn !== null) game.apply(bot.decide(game.view(game.turn)));
  return game;
}

test("a call before init says what to do, and a failed load can be tried again", async () => {
  assert.throws(() => new Game(), /await init\(\) first/);
  await assert.rejects(init(new Uint8Array(4)), WebAssembly.CompileError);
  await Promise.all([init(), init()]);
  assert.deepEqual(query("beats", { play: "3333", over: "22" }), { beats: true });
});

test("a known game is scored, and survives both forms of its record", () => {
  const game = new Game(DEAL);
  game.apply({ bid: 3 });
  for (const move of ["2", "3333", "不要", "p", "9 10 j qqq kkk aaa", "", "pass"]) {
    game.apply(move);
  }
  game.apply(game.view(1).actions[0]);
  assert.deepEqual([game.phase, game.winner, game.scores], ["over", "farmers", [-24, 12, 12]]);
  for (const record of [game.record(), game.record("zh"), game.save()]) {
    assert.deepEqual(new Game({ record }).scores, game.scores);
  }
});

test("every level finishes games under rules with every phase and with none", () => {
  const phases = new Set();
  for (const level of ["random", "easy", "normal", "hard", "master"]) {
    for (const rules of ["casual", "botzone2", "douzero"]) {
      const game = playOut(new Game({ rules, seed: 3 }), new Bot(level, { budget: 50 }));
      assert.equal(game.scores[0] + game.scores[1] + game.scores[2], 0);
      for (const event of game.view(0).history) phases.add(Object.keys(event).sort()[0]);
    }
  }
  assert.deepEqual([...phases].sort(), ["bid", "cards", "double", "open"]);
});

test("a bot can advise every seat after the landlord opens the hand", () => {
  const game = new Game({ ...DEAL, rules: "standard,open_hand" });
  game.apply({ bid: 3 });
  assert.throws(() => new Bot().analyze(game.view(0)), /has not started/);
  game.apply({ open: true });
  while (game.turn !== null) {
    const view = structuredClone(game.view(game.turn));
    const moves = new Bot().analyze(view).map((candidate) => candidate.move);
    assert.deepEqual(new Set(moves), new Set(view.actions));
    game.apply(new Bot().hints(view)[0]);
  }
});

test("a seed fixes the deal, and without one deals differ", () => {
  assert.deepEqual(new Game({ seed: 7 }).save(), new Game({ seed: 7n }).save());
  assert.notDeepEqual(new Game().save(), new Game().save());
});

test("a view holds nothing of the other hands, and a game does not serialise", () => {
  const [mine, second, third] = DEAL.hands;
  const swapped = new Game({ ...DEAL, hands: [mine, third, second] });
  assert.deepEqual(swapped.view(0), new Game(DEAL).view(0));
  assert.equal(JSON.stringify(swapped), "{}");
});

test("a refused action says why in both languages, and changes nothing", () => {
  const game = new Game({ ...DEAL, rules: "douzero" });
  const before = game.save();
  assert.throws(() => game.apply("33"), {
    name: "DizhuError",
    code: "illegal_play",
    message: "the hand is missing 33",
    chinese: "手里缺 33",
  });
  assert.throws(() => game.apply("X"), { code: "ambiguous_cards" });
  assert.throws(() => game.apply(undefined), { code: "bad_field", field: "action" });
  assert.throws(() => new Bot().decide(game.view(1)), /not seat 1's turn/);
  assert.deepEqual(game.save(), before);
});

test("bad arguments are named", () => {
  assert.throws(() => new Game({ rules: "poker" }), { field: "rules", message: /no preset/ });
  assert.throws(() => new Game({ seed: -1 }), { field: "seed" });
  assert.throws(() => new Game({ sede: 1 }), /not sede/);
  assert.throws(() => new Game("casual"), /takes options/);
  assert.throws(() => new Game({ ...DEAL, kitty: "333" }), { code: "impossible_position" });
  assert.throws(() => new Game({ record: "hello" }), { code: "bad_field" });
  assert.throws(() => new Game().view(3), { field: "seat" });
  assert.throws(() => query("moves", { hand: "33333" }), { code: "bad_cards", field: "hand" });
  assert.throws(() => answer({ op: "moves" }), TypeError);
});

test("a search stops at its budget, and by the clock", () => {
  const game = new Game({ rules: "douzero", seed: 1 });
  const review = { record: playOut(game, new Bot("easy")).save(), budget: 1e7, time_limit_ms: 1 };
  assert.throws(() => query("review", review), { code: "limit", message: /out of time/ });
  const hands = ["3456789TJQKA23579", "3456789TJQKA2468T"];
  assert.throws(() => query("solve", { hands, budget: 1 }), { code: "limit" });
});

test("the types name every op and every field that the engine takes", () => {
  const read = (file) => readFileSync(new URL(`../js/${file}.ts`, import.meta.url), "utf8");
  const types = ["ops", "variant/engine", "variant/values"].map(read).join("");
  const listed = (query) => JSON.parse(answer(JSON.stringify(query))).error.message.split(/, /);
  const names = (query) => listed(query).map((item) => item.split(" ").at(-1));
  const ops = names({ op: "?" });
  assert.ok(ops.includes("solve"));
  for (const name of [...ops, ...ops.flatMap((op) => names({ op, "?": 0 }))]) {
    if (name !== "op" && name !== "id") assert.match(types, new RegExp(`\\b${name}\\??:`));
  }
});
