import assert from "node:assert/strict";
import { test } from "node:test";
import { Bot, Game, init, variant } from "dizhu";

await init();

const SEATS = { classic: 3, wild: 3, double_wild: 3, two_player: 2, four_player: 4 };
const DEAL = {
  hands: ["5555666777888QKA2", "33339TJQQQKKKAAA2", "4444678999TTTJJJ2"],
  kitty: "2BR",
};

function applyAll(game, actions) {
  for (const action of actions) game.apply(action);
  return game;
}

test("bots finish every variant under the house options, and its record gives it back", () => {
  const said = new Set();
  for (const [name, seats] of Object.entries(SEATS)) {
    for (const rules of [undefined, "app", "competition"]) {
      for (const level of ["random", "normal"]) {
        const game = new variant.Game({ variant: name, dealing: "clumped", rules, seed: 5 });
        const bot = new Bot(level);
        while (game.turn !== null) game.apply(bot.decide(structuredClone(game.view(game.turn))));
        assert.equal(game.scores.length, seats);
        assert.equal(
          game.scores.reduce((sum, score) => sum + score),
          0,
        );
        assert.deepEqual(new variant.Game({ record: game.save() }).view(0), game.view(0));
        assert.deepEqual(new variant.Game({ record: game.record("zh") }).setup, game.setup);
        for (const event of game.view(0).history) for (const key in event) said.add(key);
      }
    }
  }
  assert.ok(["double", "factor", "grade"].every((key) => said.has(key)));
});

test("a wild rank is hidden until the auction ends, and then makes a soft bomb", () => {
  const game = new variant.Game({ ...DEAL, variant: "wild", rules: "standard", wilds: "7" });
  assert.deepEqual([game.view(0).wilds, game.deal().wilds], ["", "7"]);
  applyAll(game, [{ bid: 3 }, "6667"]);
  const soft = { cards: "6667", kind: "bomb", length: 1, rank: "6", grade: "soft" };
  assert.deepEqual([game.view(1).wilds, game.view(1).to_beat], ["7", soft]);
  assert.throws(() => game.apply({ cards: "3333", kind: "bomb", grade: "soft" }), {
    code: "illegal_play",
  });
  game.apply("3333");
  assert.deepEqual(game.stakes.causes, [{ kind: "bomb", count: 2, factor: 8 }]);
});

test("a secret double is sealed until all have chosen", () => {
  const game = new variant.Game({ ...DEAL, rules: { secret_doubling: true } });
  applyAll(game, [{ bid: 3 }, { factor: 4 }]);
  assert.deepEqual(game.view(2).history.at(-1), { seat: 1, sealed: true });
  assert.deepEqual(game.stakes.factors, [1, 1, 1]);
  applyAll(game, [{ factor: 1 }, { factor: 2 }]);
  assert.deepEqual(game.stakes.factors, [2, 4, 1]);
});

test("of four players only the landlord sees the kitty", () => {
  const game = new variant.Game({ variant: "four_player", rules: "auction=none", seed: 1 });
  const kitties = [0, 1, 2, 3].map((seat) => game.view(seat).kitty.length);
  assert.deepEqual(kitties, [8, 0, 0, 0]);
  assert.deepEqual(new variant.Game({ ...game.setup, ...game.deal() }).save(), game.save());
});

test("a seed gives the classic game the same cards through both classes", () => {
  for (const rules of ["standard", "casual"]) {
    const start = { rules, seed: 9 };
    assert.deepEqual(new variant.Game(start).save(), new Game(start).save());
  }
});

test("queries serve a variant, and list the causes of any stake", () => {
  const split = { variant: "wild", wilds: "7", hand: "34679", goal: "fewest" };
  assert.equal(variant.query("split", { ...split, hand: "34677" }).plays.length, 1);
  assert.ok(variant.query("split", split).plays.length > 1);
  const { stakes } = variant.query("replay", { ...DEAL, rules: "douzero", history: ["5555"] });
  assert.deepEqual(stakes.causes, [{ kind: "bomb", count: 1, factor: 2 }]);
});

test("bad arguments are named, and the classic class refuses another game", () => {
  assert.throws(() => new variant.Game({ variant: "five" }), { field: "variant" });
  assert.throws(() => new variant.Game({ rules: "bomb_limits" }), { field: "rules" });
  assert.throws(() => new variant.Game({ variant: "two_player" }).view(2), { field: "seat" });
  assert.throws(() => new variant.Game({ ...DEAL, variant: "wild" }), /1 wild rank, not 0/);
  assert.throws(() => new Game({ variant: "wild" }), /not variant/);
  assert.throws(() => new Game({ rules: "competition" }), { field: "rules" });
  const record = new variant.Game({ variant: "wild" }).save();
  assert.throws(() => new Game({ record }), /only classic games/);
});
