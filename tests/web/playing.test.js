// The scenes work in a page, by touch, mouse and keys.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LAPTOP, PHONE, player, TODAY } from "./driver.js";
import { BUILD, desktop, scratch } from "./support.js";

const DAILY = "TODAY'S CHALLENGE";

test("the daily is played to its check mark by touch, and its export goes to the desktop and back", async (t) => {
  const gridlark = desktop(t);
  const { moves, seed, target } = desktop(t)("daily", "--date", TODAY, "--prove");
  const tab = await (await player(t)).open();
  await tab.press(DAILY);
  const facts = await tab.place(moves.split(" "));
  const expected = gridlark("run", "daily", "--seed", `${seed}`, "--moves", moves);
  assert.deepEqual([facts.board, facts.score], [expected.board, expected.score]);
  assert.ok(facts.score >= target);
  assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]), [0, 0, 1]);

  await tab.reload();
  await tab.text("✓");
  assert.deepEqual(gridlark("import", await tab.export()), { games: 1, replays: 1, settings: true });
  assert.deepEqual(tab.errors, []);

  const file = join(scratch(t), "history.jsonl");
  gridlark("export", file);
  const other = await (await player(t, LAPTOP)).open();
  await other.enter("Backup");
  writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, 200));
  await other.pick("Import", `${file}.cut`);
  await other.text("history.jsonl.cut");
  await other.pick("Import", file);
  await other.text("Games added: 1");
  await other.reload();
  await other.text("✓");

  await other.enter("Records");
  await other.wait((frame) => frame.facts?.scores?.[0] === facts.score);
  await other.page.keyboard.press("Enter");
  await other.wait((frame) => frame.scene === "replay" && frame.facts.turns > 0);
});

test("a second finger or a cancelled touch drops nothing, and a hint comes", async (t) => {
  const tab = await (await player(t)).open();
  await tab.press(DAILY);
  const { to } = await tab.carry("0@2,2");
  await tab.fact("in_hand", 0);
  await tab.touch("touchStart", to, { x: to.x + 40, y: to.y });
  await tab.touch("touchMove", to);
  await tab.touch("touchCancel");
  assert.equal((await tab.fact("in_hand", null)).turns, 0);

  await tab.button("hint");
  await tab.text("Take a hint?");
  await tab.page.keyboard.press("h");
  await tab.wait(({ facts }) => facts.hint.length > 0);
});

test("a falling game is played by keys, sounds, pauses when hidden and survives a reload", async (t) => {
  const { context, open } = await player(t, LAPTOP);
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      if (this.buffer?.getChannelData(0).some((sample) => sample > 0.01)) document.title = "heard";
      start.call(this);
    };
  });
  const tab = await open();
  await tab.press("Classic");
  const { piece } = await tab.fact("phase", "playing");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.wait(({ facts }) => facts.piece?.[0][0] < piece[0][0]);
  await tab.page.keyboard.press("Space");
  await tab.wait(({ facts }) => facts.turns > 0);
  await tab.page.waitForFunction(() => document.title === "heard");

  // A headless tab is never really hidden.
  for (const value of [true, false]) {
    await tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  }
  const paused = await tab.fact("phase", "paused");
  await tab.reload();
  await tab.press("CONTINUE");
  const { facts } = await tab.wait((frame) => frame.scene === "play");
  assert.deepEqual([facts.board, facts.score, facts.seed], [paused.board, paused.score, paused.seed]);
  assert.deepEqual(tab.errors, []);
});

test("the editor saves a mod that lasts, a picked file replaces none, and a backup is suggested", async (t) => {
  const tab = await (await player(t, LAPTOP)).open();
  await tab.enter("Editor");
  await tab.fact("asking", false);
  await tab.page.keyboard.press("Control+s");
  await tab.text("Save as");
  await tab.page.waitForFunction(() => document.activeElement?.tagName !== "CANVAS");
  await tab.page.keyboard.type("mine");
  await tab.text("mine.ron");
  await tab.page.keyboard.press("Enter");
  await tab.fact("file", "mine.ron");

  const file = join(scratch(t), "mine.ron");
  writeFileSync(file, '(name: "other", extends: "classic")');
  await tab.press("File");
  await tab.pick("Open…", file);
  await tab.fact("file", "mine-2.ron");
  await tab.reload();
  await tab.press("All games");
  await tab.wait(({ facts }) => ["mine", "mine-2"].every((name) => facts.shelves?.flat().includes(name)));
  await tab.back();

  await tab.press("Install or export");
  await Promise.all([tab.page.waitForEvent("download"), tab.press("Export")]);
  await tab.back();
  assert.ok((await tab.menu()).texts.every(({ text }) => text !== "Install or export"));
});

test("Korean fetches its font, and English does not", async (t) => {
  const english = await player(t);
  await english.open();
  assert.deepEqual(
    english.site.requests.filter((name) => name.startsWith("fonts/")),
    [],
  );

  const tab = await (await player(t, { ...PHONE, locale: "ko-KR" })).visit();
  await tab.page.waitForResponse((response) => response.url().endsWith("-regular.ttf") && response.ok());
  await tab.text("오늘의 도전");
  assert.deepEqual(tab.errors, []);
});

test("a theme is painted, and kept", async (t) => {
  const tab = await (await player(t)).open();
  const corner = () => tab.page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
  const dark = await corner();
  await tab.enter("Settings");
  await tab.press("Dark");
  await tab.text("Light");
  await tab.back();
  await tab.menu();
  const light = await corner();
  assert.notDeepEqual(light, dark);
  await tab.reload();
  assert.deepEqual(await corner(), light);
});

test("an idle page draws nothing", async (t) => {
  const tab = await (await player(t)).open();
  await tab.press(DAILY);
  await tab.fact("phase", "playing");
  // Passes once the browser has offered 120 frames in a row, and the game has taken none.
  await tab.page.waitForFunction(
    (idle) => {
      const { number } = Reflect.get(globalThis, "lastFrame");
      idle.frames = number === idle.number ? idle.frames + 1 : 0;
      idle.number = number;
      return idle.frames > 120;
    },
    { frames: 0, number: 0 },
  );
});

test("every game deals, plays and records as on the desktop, and its bots choose the same", async (t) => {
  const [gridlark, file] = [desktop(t), join(scratch(t), "game.replay")];
  const { site, open } = await player(t);
  const tab = await open();
  // Past 32 bits, which is all that a `usize` has here.
  const [seed, turns] = ["81985529216486895", "12"];
  for (const { name } of gridlark("list").variants) {
    for (const bot of ["random", "best"]) {
      const { moves, replay } = await tab.page.evaluate(
        async ([module, name, bot, seed, turns]) =>
          JSON.parse((await import(module)).botGame(name, bot, BigInt(seed), Number(turns))),
        [`${site.url}${BUILD}/gridlark.js`, name, bot, seed, turns],
      );
      const { score } = gridlark("run", name, "--seed", seed, "--moves", moves, "--record", file);
      assert.equal(replay, readFileSync(file, "utf8"), `${name}, ${bot}`);
      const { games } = gridlark(
        "sim",
        name,
        "--seed",
        seed,
        "--bot",
        bot,
        "--games",
        "1",
        "--max-turns",
        turns,
      );
      assert.equal(score, games[0].score, `${name}, ${bot}`);
    }
  }
});
