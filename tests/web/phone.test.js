// The page behaves as an app does on a phone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { player } from "./driver.js";
import { link, scratch } from "./support.js";

test("Back leaves one scene at a time, and from the menu it leaves the site", async (t) => {
  const tab = await (await player(t)).open();
  await tab.enter("Settings");
  await tab.scene("settings");
  await tab.back();
  await tab.menu();

  await tab.press("TODAY'S CHALLENGE");
  await tab.fact("phase", "playing");
  await tab.back();
  await tab.fact("phase", "paused");
  await tab.back();
  await tab.menu();

  // Neither a scene that is left by its own button nor a reload leaves an entry behind.
  await tab.enter("Records");
  await tab.scene("records");
  await tab.reload();
  await tab.enter("Calendar");
  await tab.press("Back");
  await tab.menu();
  await tab.page.waitForFunction(() => !history.state);
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
});

test("the scenes keep inside the safe area, and a drag scrolls a list and never the page", async (t) => {
  const tab = await (await player(t)).open();
  const [top, bottom] = [50, 30];
  await tab.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top, bottom } });
  await tab.redraw();
  const frame = await tab.wait(({ size }) => size[1] === 640 - top - bottom);
  assert.ok(frame.texts.every(({ rect }) => rect[1] >= top));

  const place = (/** @type {import("./driver.js").Frame} */ { texts }) =>
    texts.findLast(({ text }) => text === "Classic")?.rect[1];
  await tab.press("All games");
  const gallery = await tab.wait((next) => next.scene === "gallery" && place(next) !== undefined);
  await tab.touch("touchStart", { x: 180, y: 560 });
  for (const y of [540, 500, 440]) await tab.touch("touchMove", { x: 180, y });
  await tab.wait((next) => next.scene === "gallery" && place(next) !== place(gallery));
  // Pulling down would refresh a page, and spreading two fingers would zoom it.
  await tab.touch("touchMove", { x: 180, y: 630 });
  await tab.touch("touchStart", { x: 180, y: 630 }, { x: 180, y: 400 });
  await tab.touch("touchMove", { x: 180, y: 630 }, { x: 180, y: 100 });
  await tab.touch("touchEnd");
  assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]), [0, 0, 1]);
  assert.ok((await tab.wait((next) => next.scene === "gallery")).number > gallery.number);
});

/** @typedef {import("./driver.js").Tab} Tab */
/** @typedef {Record<"left" | "turn" | "drop", (tab: Tab, frame: import("./driver.js").Frame) => Promise<unknown>>} Controls */

/** @type {Record<string, Controls>} */
const CONTROLS = {
  Gestures: {
    left: (tab, frame) => tab.swipe(tab.spot(frame, frame.facts.board_rect), -frame.facts.gesture_step, 0),
    turn: (tab, frame) => tab.tap(tab.spot(frame, frame.facts.board_rect, 0.8)),
    drop: (tab, frame) => tab.swipe(tab.spot(frame, frame.facts.board_rect), 0, 100),
  },
  Buttons: {
    left: (tab) => tab.button("left"),
    turn: (tab) => tab.button("turn_right"),
    drop: (tab) => tab.button("hard_drop"),
  },
};
/** Its piece stays where it is put, however slow the machine. */
const WEIGHTLESS = `(extends: "classic", shapes: [(name: "bar", art: ["...", "###", "..."])], timing: (gravity: Off))`;

for (const [choice, { left, turn, drop }] of Object.entries(CONTROLS)) {
  test(`a falling game is played by ${choice.toLowerCase()}`, async (t) => {
    const file = join(scratch(t), "weightless.ron");
    writeFileSync(file, WEIGHTLESS);
    const tab = await (await player(t)).visit(`#${link(t, file)}`);
    await tab.press("Play");
    await tab.press(choice);
    const frame = await tab.wait(({ facts }) => facts?.phase === "playing" && facts.piece);
    const column = frame.facts.piece[0][0];
    await left(tab, frame);
    await tab.wait(({ facts }) => facts.piece[0][0] === column - 1);
    await turn(tab, frame);
    await tab.wait(({ facts }) => facts.piece.every((/** @type {number[]} */ [x]) => x === column));
    await drop(tab, frame);
    const { board } = await tab.fact("turns", 1);
    assert.deepEqual(
      board.slice(-4).map((/** @type {string} */ row) => row.indexOf("#")),
      [-1, column, column, column],
    );
  });
}
