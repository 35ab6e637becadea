import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const BOARD = new URL("../../static/js/board/", import.meta.url);
const read = (url) => readFileSync(new URL(url), "utf8");
const importsOf = (url) =>
  [...read(url).matchAll(/^import [^;]*"(\.[^"]+)";$/gm)].map(
    ([, path]) => new URL(path, url).href,
  );

test("a module that play needs later imports only what the page has, so that it can be tried again", () => {
  const loaded = new Set([new URL("main.js", BOARD).href]);
  for (const url of loaded) for (const other of importsOf(url)) loaded.add(other);
  const later = [...read(new URL("lazy.js", BOARD)).matchAll(/typeof import\("(.+)"\)/g)];
  assert.ok(later.length > 0);
  for (const [, path] of later.filter(([, path]) => !path.endsWith("/frame.js"))) {
    assert.deepEqual(
      importsOf(new URL(path, BOARD)).filter((url) => !loaded.has(url)),
      [],
      path,
    );
  }
});
