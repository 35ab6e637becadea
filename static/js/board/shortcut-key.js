/**
 * The shortcut that a key press means on any keyboard layout. What the key types comes first, so
 * Dvorak's U undoes. Where it types no shortcut, its place decides: AZERTY's top row types no
 * digits, and a Russian keyboard no Latin letters.
 * @param {{key: string, code: string}} event
 */
export function shortcutKey({ key, code }) {
  if (key === "؟") return "?";
  if (/^[\d?]$/.test(key)) return key;
  const [, row, symbol] = /^(Digit|Key)(.)$/.exec(code) ?? [];
  const isLatin = /^[\p{Script=Latin}\p{Script=Common}]$/u.test(key);
  return (row === "Digit" || (row && !isLatin) ? symbol : key).toLowerCase();
}

/**
 * The action for a key that other programs use too. None types a character, so they stay on when
 * single-key shortcuts are off.
 * @param {Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">} event
 */
export function standardAction(event) {
  const key = shortcutKey(event);
  if (event.altKey) return null;
  if (!event.ctrlKey && !event.metaKey) return key === "f2" && !event.shiftKey ? "deal" : null;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && !event.shiftKey ? "redo" : null;
}
