import { Minimatch } from "minimatch";
import { remember } from "../model/collections.js";
import type { Globs } from "./settings.js";

/** A path as people write it, in the form that a snapshot uses. */
export const fromRoot = (path: string): string => path.replace(/^(?:\.?\/)+/, "");

function compile(glob: string): (path: string) => boolean {
  const pattern = fromRoot(glob).replace(/\/$/, "/**");
  // A plain name may be a folder.
  const forms = /[*?\]}][^/]*$/.test(pattern) ? [pattern] : [pattern, `${pattern}/**`];
  const matchers = forms.map(
    (form) => new Minimatch(form, { dot: true, nocomment: true, nonegate: true, platform: "linux" }),
  );
  return (path) => path === pattern || matchers.some((matcher) => matcher.match(path));
}

/** As in `.gitignore`, the last pattern that fits decides, and `!` takes files back out. */
export function globMatcher(): (globs: Globs, path: string) => boolean {
  const compiled = new Map<string, (path: string) => boolean>();
  const fits = (glob: string, path: string) => remember(compiled, glob, () => compile(glob.replace(/^!/, "")))(path);
  return (globs, path) =>
    [globs]
      .flat()
      .findLast((glob) => fits(glob, path))
      ?.startsWith("!") === false;
}
