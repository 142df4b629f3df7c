const LOOKS_LIKE_JSON = /^\s*[[{"]/;
/** A double would round these, and show an id that was never there. */
const LONG_NUMBER = /\d{16}/;

/** Python's `json.dumps` writes Chinese as \u escapes. Other escapes stay, so the text is still the same JSON. */
const unescaped = (text: string) =>
  LOOKS_LIKE_JSON.test(text)
    ? text.replace(/\\\\|\\u(?!00[0-7])([\da-f]{4})/gi, (escape, hex?: string) =>
        hex ? String.fromCharCode(parseInt(hex, 16)) : escape,
      )
    : text;

/** A value as text for a person. Tools often return JSON inside a string, which is laid out like any other. */
export function readable(value: unknown, indent = 2): string {
  if (typeof value !== 'string') {
    return JSON.stringify(
      value ?? null,
      (_key, part: unknown) => (typeof part === 'string' ? unescaped(part) : part),
      indent,
    );
  }
  try {
    if (/^\s*[[{]/.test(value) && !LONG_NUMBER.test(value)) return readable(JSON.parse(value), indent);
  } catch {
    // Prose, or JSON that was cut short.
  }
  return unescaped(value);
}
