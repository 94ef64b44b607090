// A match against the bot runs in a page, and is kept.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, player } from "./driver.js";
import { link } from "./support.js";

test("the bot plays a round in a page, and the match goes on after a reload", async (t) => {
  const code = link(t, "versus");
  const { site, visit } = await player(t, LAPTOP);
  const tab = await visit(`#${code}`);
  await tab.press("Play a match");
  await tab.press("Start a match");
  let { facts } = await tab.wait(({ facts }) => facts?.sides?.[1].turns > 0);
  while (facts.phase !== "decided") {
    await tab.page.keyboard.press(facts.phase === "paused" ? "Escape" : "Space");
    ({ facts } = await tab.wait(({ facts }) => facts.phase !== "countdown"));
  }
  await tab.text("Level 1 wins the round");

  await tab.stored();
  await tab.reload();
  await tab.page.goto(`${site.url}#${code}`);
  await tab.press("Play a match");
  await tab.press("Continue: You 0 – 1 Level 1");
  assert.deepEqual((await tab.fact("phase", "countdown")).wins, [0, 1]);
  assert.deepEqual(tab.errors, []);
});
