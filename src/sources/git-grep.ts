import { groupBy } from "../model/collections.js";
import type { Snapshot } from "../model/repository.js";
import { recordsOf } from "./git-objects.js";
import { git, GitError } from "./git-process.js";

/** Git searches every file with an ending, wanted or not, so it is asked only about the endings of many files. */
const MANY_FILES = 16;

const FLAGS = [
  ...["--files-without-match", "--perl-regexp", "--text", "-z", "--full-name"],
  ...["--no-color", "--no-textconv", "--no-recurse-submodules"],
];

const endingOf = (path: string): string => path.slice(path.lastIndexOf("."));

/**
 * Sifts the files of a commit, or of the index, with `git grep`. Git is asked for the files that do not match, so one
 * that it overlooks or cannot read is kept.
 */
export function gitSift(folder: string, commit?: string): NonNullable<Snapshot["sift"]> {
  return async (files, pattern) => {
    const pathspecs = [...groupBy(files, (file) => endingOf(file[0]))].flatMap(([ending, { length }]) =>
      length >= MANY_FILES && /^\.\w+$/.test(ending) ? `:(top)*${ending}` : [],
    );
    if (pathspecs.length === 0) return files;
    try {
      const args = ["grep", ...FLAGS, "-f", "-", commit ?? "--cached", "--", ...pathspecs];
      const records = recordsOf(await git(folder, args, { input: `${pattern}\n` }));
      const passedOver = new Set(commit ? records.map((record) => record.slice(commit.length + 1)) : records);
      return files.filter((file) => !passedOver.has(file[0]));
    } catch (error) {
      // Every file matches, or this git was built without PCRE, or a partial clone lacks a file.
      if (error instanceof GitError) return files;
      throw error;
    }
  };
}
