import assert from "node:assert/strict";
import { test } from "node:test";
import { isolated } from "../../static/js/lib/bidi.js";
import { loopbackNotice } from "../../static/js/lib/loopback.js";

test("right-to-left text is isolated, and other text is left alone", () => {
  for (const name of ["דנה", "Sam سام", "٤٢", "𞤀𞤁"]) {
    assert.equal(isolated(name), `\u2068${name}\u2069`);
  }
  for (const name of ["Dana", "高", "👍🏽"]) assert.equal(isolated(name), name);
});

test("only a link to this computer gets the notice", () => {
  for (const host of [
    "localhost:8000",
    "golf.localhost",
    "127.0.0.1",
    "127.1",
    "[::1]",
    "0.0.0.0",
  ]) {
    assert.match(loopbackNotice(`http://${host}/round/abc/`), /only on this computer/);
  }
  for (const host of ["192.168.1.4:8000", "golf.example", "127.example", "localhost.example"]) {
    assert.equal(loopbackNotice(`http://${host}/round/abc/`), "");
  }
});
