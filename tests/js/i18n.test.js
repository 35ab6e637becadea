import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { lang: "pl" } };
globalThis.MESSAGES = {
  "Column {column}": "Kolumna {column}",
  "button\x04Draw": "Dobierz",
  "One card": { one: "Jedna karta", few: "{count} karty", other: "{count} kart" },
};
const { gettext, ngettext, pgettext } = await import("../../static/js/lib/i18n.js");

test("a message is looked up by its English and its context", () => {
  assert.equal(gettext("Column {column}", { column: 3 }), "Kolumna 3");
  assert.equal(pgettext("button", "Draw"), "Dobierz");
  assert.equal(gettext("One card"), "Jedna karta");
});

test("a count chooses among the language's plural forms", () => {
  const forms = [1, 2, 5].map((count) => ngettext("One card", "{count} cards", count));
  assert.deepEqual(forms, ["Jedna karta", "2 karty", "5 kart"]);
});

test("a message with no translation stays English", () => {
  assert.equal(gettext("Draw"), "Draw");
  assert.equal(gettext("constructor"), "constructor");
  assert.equal(pgettext("key", "Draw"), "Draw");
  assert.equal(ngettext("One hole", "{count} holes", 2), "2 holes");
});

test("right-to-left text cannot reorder the words around it", () => {
  assert.equal(gettext("{name} won", { name: "דנה" }), "\u2068דנה\u2069 won");
});
