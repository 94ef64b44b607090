// Playwright drives only its own build of Firefox, so here the page reports to the server by itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built, PATIENCE, scratch, serve } from "./support.js";

const REPORTER = `<script>
  const report = (text) => fetch("report/" + encodeURIComponent(text));
  gridlarkProbe = (json) => json.includes('"text":"Classic"') && report("the menu");
  onerror = (message) => report(message);
  onunhandledrejection = (event) => report(event.reason);
</script>`;

test("the site starts in Firefox", { timeout: 2 * PATIENCE }, async (t) => {
  const site = await serve(t);
  const outcome = new Promise((resolve) => {
    site.read = (name) => {
      if (name.startsWith("report/")) resolve(decodeURIComponent(name.slice("report/".length)));
      return name === "index.html" ? built(name) + REPORTER : built(name);
    };
  });

  /** @type {() => unknown} */
  let quit = () => {};
  // Before its profile is removed.
  t.after(() => quit());
  const profile = scratch(t);
  const { hostname, port } = new URL(site.url);
  const preferences = {
    "webgl.force-enabled": true,
    // Whatever Firefox asks of the internet goes to the test's server, which refuses it.
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.preonboarding.enabled": false,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));

  // Headless, it has no WebGL. It gets a group of its own, so that the display ends with it.
  const firefox = [process.env.FIREFOX ?? "firefox-esr", "--no-remote", "--profile", profile, site.url];
  const env = { ...process.env, HOME: profile };
  const child = spawn("xvfb-run", ["-a", ...firefox], { env, detached: true, stdio: "pipe" });
  child.stdout.resume();
  child.stderr.resume();
  const closed = once(child, "close").then(() => "Firefox has quit");
  quit = () => child.pid && child.exitCode === null && process.kill(-child.pid) && closed;
  assert.equal(await Promise.race([outcome, closed]), "the menu");
});
