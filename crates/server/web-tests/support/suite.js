import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "./browser.js";
import { Guest } from "./guest.js";
import { Server } from "./server.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser?.close());

/**
 * A test with a server of its own, so that its deals depend on no other test. It fails if any
 * guest's console shows an error or a warning that `expected` does not match.
 */
export function scenario(name, body, expected = /^$/) {
  test(name, async () => {
    const server = await new Server().start();
    const guests = [];
    const arrive = async (options) => {
      const guest = await Guest.arrive(browser, server, options);
      guests.push(guest);
      return guest;
    };
    try {
      await body({ server, arrive });
      assert.deepEqual(server.panics, []);
      const problems = guests.flatMap((guest) => guest.problems);
      assert.deepEqual(
        problems.filter((problem) => !expected.test(problem)),
        [],
      );
    } finally {
      await Promise.all(guests.map((guest) => guest.context.close()));
      await server.stop();
    }
  });
}

/** A room where the host is landlord against two bots, and leads with 20 cards. */
export const asLandlord = (settings = {}) => ({
  bots: ["easy", "easy"],
  ready: true,
  settings: { rules: { preset: "standard", auction: "none" }, clock: 0, ...settings },
});

/** A number as the client writes it, with its true minus sign. */
export const parseScore = (text) => Number(text.replace("−", "-"));
