export const LOCALES = { en: 'English', zh: '简体中文' } as const;
export type Locale = keyof typeof LOCALES;

export interface MessageTree {
  readonly [key: string]: string | MessageTree;
}

type Translation<Tree> = { [Key in keyof Tree]: Tree[Key] extends string ? string : Translation<Tree[Key]> };

export interface Messages<English> {
  en: English;
  zh: NoInfer<Translation<English>>;
}

/** One screen's ICU messages. A key missing from the Chinese, or an argument missing from a use, is a type error. */
export const defineMessages = <const English extends MessageTree>(messages: Messages<English>) => messages;
