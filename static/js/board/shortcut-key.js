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
