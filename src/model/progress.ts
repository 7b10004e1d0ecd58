/** How far one part of a long job has come. Without a total, only its name is known. */
export interface Stage {
  /** Reads like "Reading files". */
  doing: string;
  done: number;
  total?: number;
}

let watcher: ((stage: Stage) => void) | undefined;

/** A process that does one job at a time may watch it. With no watcher, as in the bot and the library, stages cost nothing. */
export function watchProgress(watch: typeof watcher): void {
  watcher = watch;
}

/** Starts a stage, and gives the function to call after each of its items. */
export function beginStage(doing: string, total?: number): () => void {
  const stage = { doing, done: 0, total };
  if (total !== 0) watcher?.(stage);
  return () => {
    stage.done++;
    watcher?.(stage);
  };
}

/** Goes through the items as one stage. The list may grow meanwhile. */
export function* inStage<T>(doing: string, items: readonly T[]): Generator<T> {
  const stage = { doing, done: 0, total: 0 };
  for (const item of items) {
    stage.total = items.length;
    watcher?.(stage);
    yield item;
    stage.done++;
  }
}
