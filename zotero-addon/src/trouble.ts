import { t } from "./text";

/** Something that went wrong, in words for the user. `details` is for whoever they ask for help. */
export class Trouble extends Error {
  constructor(
    readonly problem: string,
    readonly remedy: string,
    readonly details = "",
  ) {
    super(`${problem} ${remedy}`);
  }
}

export function asTrouble(error: unknown): Trouble {
  return error instanceof Trouble ? error : new Trouble(t("unexpected"), t("unexpected-remedy"), String(error));
}
