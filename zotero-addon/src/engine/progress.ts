/** How far some work has come. `total` is 0 if that is not known. */
export interface Progress {
  text: string;
  done: number;
  total: number;
}

export type Report = (progress: Progress) => void;

export function doing(text: string): Progress {
  return { text, done: 0, total: 0 };
}
