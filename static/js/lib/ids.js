const LETTERS = "abcdefghijklmnopqrstuvwxyz234567";

/** Sixteen random letters and digits. `crypto.randomUUID` is missing on plain HTTP. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join("");
}
