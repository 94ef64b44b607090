// Drives the game in Chromium. Every frame describes itself, so a test waits for facts and never sleeps.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";
import { PATIENCE, serve } from "./support.js";

/** @typedef {import("playwright-core").BrowserContextOptions} Device */
/** @typedef {[number, number, number, number]} Rect Left, top, width and height, in points. */
/** @typedef {{ x: number, y: number }} Spot */
/**
 * @typedef {object} Frame See `src/ui/probe.rs`.
 * @property {number} number
 * @property {string} scene
 * @property {number} scale The pixels in a point.
 * @property {[number, number]} size
 * @property {Record<string, any>} facts
 * @property {{ text: string, rect: Rect }[]} texts
 */

/** @type {Device} */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** @type {Device} */
export const LAPTOP = { viewport: { width: 800, height: 600 } };
/** The date in every test: a Monday, which has the week's lowest target. */
export const TODAY = "2027-03-08";

const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
};

/** Runs in each page before its own scripts. @param {string} today */
function instrument(today) {
  let number = 0;
  Reflect.set(globalThis, "gridlarkProbe", (/** @type {string} */ json) => {
    Reflect.set(globalThis, "lastFrame", { ...JSON.parse(json), number: ++number });
  });
  const realTime = performance.now.bind(performance);
  let [lost, heldAt] = [0, Number.NaN];
  performance.now = () => heldAt || realTime() - lost;
  Reflect.set(globalThis, "holdClock", (/** @type {boolean} */ holds) => {
    lost = realTime() - performance.now();
    heldAt = holds ? performance.now() : Number.NaN;
  });
  const realNow = Date.now;
  const shift = Date.parse(`${today}T12:00:00Z`) - realNow();
  Date.now = () => realNow() + shift;
  globalThis.Date = new Proxy(Date, {
    construct: (date, args) => Reflect.construct(date, args.length ? args : [Date.now()]),
  });
}

/** A new player: a browser profile with nothing in it, and a server.
 * @param {import("./support.js").Test} test @param {Device} device */
export async function player(test, device = PHONE) {
  const site = await serve(test);
  const browser = await chromium.launch(CHROMIUM);
  test.after(() => browser.close());
  const context = await browser.newContext({ locale: "en-GB", timezoneId: "UTC", ...device });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(instrument, TODAY);
  /** Opens the site in a new tab, and waits for nothing. */
  async function visit(fragment = "") {
    const page = await context.newPage();
    const tab = new Tab(page, await context.newCDPSession(page), device);
    await page.goto(site.url + fragment, { waitUntil: "commit" });
    return tab;
  }
  /** Opens the site in a new tab, and waits for the menu. */
  async function open() {
    const tab = await visit();
    await tab.menu();
    return tab;
  }
  return { site, browser, context, visit, open };
}

export class Tab {
  /** @param {import("playwright-core").Page} page
   * @param {import("playwright-core").CDPSession} devtools @param {Device} device */
  constructor(page, devtools, device) {
    this.page = page;
    this.devtools = devtools;
    this.device = device;
    /** What the page has thrown or logged as an error. @type {string[]} */
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (line) => line.type() === "error" && this.errors.push(line.text()));
  }

  /** The first frame from now that passes `check`. @param {(frame: Frame) => unknown} check */
  async wait(check) {
    const deadline = performance.now() + PATIENCE;
    /** @type {Frame | undefined} */
    let frame;
    while (!frame || !check(frame)) {
      const next = this.page.waitForFunction(
        (seen) =>
          Reflect.get(globalThis, "lastFrame")?.number > seen &&
          JSON.stringify(Reflect.get(globalThis, "lastFrame")),
        frame?.number ?? 0,
        { timeout: Math.max(deadline - performance.now(), 1) },
      );
      const json = await next.catch((cause) => {
        const last = { ...frame, texts: frame?.texts.map(({ text }) => text), errors: this.errors };
        throw new Error(`no frame passed ${check}; the last was ${JSON.stringify(last)}`, { cause });
      });
      frame = /** @type {Frame} */ (JSON.parse(String(await json.jsonValue())));
    }
    return frame;
  }

  /** @param {string} name @param {unknown} value */
  async fact(name, value) {
    return (await this.wait((frame) => frame.facts?.[name] === value)).facts;
  }

  /** @param {string} part */
  text(part) {
    return this.wait((frame) => frame.texts.some(({ text }) => text.includes(part)));
  }

  /** @param {string} name */
  scene(name) {
    return this.wait(({ scene }) => scene === name);
  }

  /** Asks for a frame, by an event that eframe answers with one. */
  redraw() {
    return this.page.evaluate(() => dispatchEvent(new Event("load")));
  }

  /** Goes back in the browser's history, once the page has made an entry to leave. */
  async back() {
    await this.page.waitForFunction(() => history.state > 0);
    await this.page.evaluate(() => history.back());
  }

  menu() {
    return this.wait((frame) => frame.scene === "menu" && frame.facts?.doors);
  }

  /** Waits for the page's own message, which shows while the game does not. @param {string} part */
  message(part) {
    return this.page.getByRole("alert").filter({ hasText: part }).waitFor();
  }

  async reload() {
    await this.page.reload();
    return this.menu();
  }

  /** The pixel at a fraction of `rect`'s width and height. @param {Frame} frame @param {Rect} rect */
  spot(frame, [left, top, width, height], across = 0.5, down = 0.5) {
    return { x: (left + across * width) * frame.scale, y: (top + down * height) * frame.scale };
  }

  /** Taps or clicks the frontmost text that is `label`. @param {string} label */
  async press(label) {
    const find = (/** @type {Frame} */ frame) => frame.texts.findLast(({ text }) => text === label);
    await this.tap(await this.steady((frame) => find(frame)?.rect));
  }

  /** Opens one of the menu's pages, which a phone lists under More. @param {string} label */
  async enter(label) {
    if ((await this.menu()).texts.some(({ text }) => text === "More")) await this.press("More");
    await this.press(label);
  }

  /** Taps one of a game's buttons, which may have no text. @param {string} name */
  async button(name) {
    await this.tap(await this.steady(({ facts }) => facts?.buttons?.[name]));
  }

  /** Taps or clicks. @param {Spot} spot */
  tap({ x, y }) {
    const { mouse, touchscreen } = this.page;
    return this.inAnInstant(() => (this.device.hasTouch ? touchscreen.tap(x, y) : mouse.click(x, y)));
  }

  /** Stops the page's clock during a gesture, which a busy machine would otherwise make too slow.
   * @param {() => Promise<unknown>} gesture */
  async inAnInstant(gesture) {
    await this.page.evaluate(() => Reflect.get(globalThis, "holdClock")(true));
    await gesture();
    await this.page.evaluate(() => Reflect.get(globalThis, "holdClock")(false));
  }

  /** Moves a finger quickly, and lifts it. @param {Spot} from @param {number} right @param {number} down */
  swipe(from, right, down) {
    return this.inAnInstant(async () => {
      await this.touch("touchStart", from);
      await this.touch("touchMove", { x: from.x + right, y: from.y + down });
      await this.touch("touchEnd");
    });
  }

  /** The middle of a rectangle, once two frames agree on it: a new popup moves after its first.
   * @param {(frame: Frame) => Rect | undefined} find */
  async steady(find) {
    let frame = await this.wait(find);
    for (let before = frame; before === frame || `${find(before)}` !== `${find(frame)}`; ) {
      before = frame;
      await this.redraw();
      frame = await this.wait((next) => next.number > before.number && find(next));
    }
    return this.spot(frame, find(frame) ?? [0, 0, 0, 0]);
  }

  /** @param {"touchStart" | "touchMove" | "touchEnd" | "touchCancel"} type @param {Spot[]} touchPoints */
  touch(type, ...touchPoints) {
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Drags a shape with a finger to where `move`, such as `0@3,4`, puts it. @param {string} move */
  async carry(move) {
    const [slot, x, y] = move.split(/[@,]/).map(Number);
    const frame = await this.wait(({ facts }) => facts?.phase === "playing" && facts.slot_rects);
    const { board, board_rect, slot_rects, tray, clearance } = frame.facts;
    const [across, down] = [x + tray[slot][0].length / 2, y + tray[slot].length];
    const to = this.spot(frame, board_rect, across / board[0].length, down / board.length);
    to.y += clearance * frame.scale;
    const from = this.spot(frame, slot_rects[slot]);
    await this.touch("touchStart", from);
    // A shape that is let go near where it was touched has only been tapped.
    if (Math.hypot(to.x - from.x, to.y - from.y) < 40) await this.touch("touchMove", { ...from, y: 100 });
    await this.touch("touchMove", to);
    return { turns: Number(frame.facts.turns), to };
  }

  /** Makes each move with a finger, and gives the facts after the last. @param {string[]} moves */
  async place(moves) {
    for (const move of moves) {
      const { turns } = await this.carry(move);
      await this.touch("touchEnd");
      await this.fact("turns", turns + 1);
    }
    return (await this.wait(() => true)).facts;
  }

  /** From the menu, downloads an export, and gives its path. */
  async export() {
    await this.enter("Backup");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Export")]);
    return download.path();
  }

  /** Presses a button that opens the file picker, and picks. @param {string} label @param {string} path */
  async pick(label, path) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(label)]);
    await picker.setFiles(path);
  }

  /** The paths in IndexedDB, once every write that has begun has ended. @returns {Promise<unknown[]>} */
  stored() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("gridlark");
          opening.onsuccess = () => {
            const keys = opening.result.transaction("files").objectStore("files").getAllKeys();
            keys.onsuccess = () => resolve(keys.result);
            opening.result.close();
          };
        }),
    );
  }
}
