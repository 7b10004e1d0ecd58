import { ApiError, type Api } from "./api.js";
import type { Post, User } from "./types.js";

export const MARKER = "<!-- cardwarden -->";
/** GitHub takes 65,536 characters. */
export const MOST_BODY_BYTES = 60_000;
const WRITE_PULLS = "pull-requests: write";

/** A personal token writes as its owner. Other tokens are refused here. */
export async function tokenOwner(api: Api): Promise<string | undefined> {
  try {
    return (await api.get<User>("/user", "none")).login;
  } catch (error) {
    if (error instanceof ApiError && error.denied) return undefined;
    throw error;
  }
}

/** Anyone can type our marker, so a post is ours only if we also wrote it. `author` is the login that we expect to have. */
export async function ownPosts<T extends Post>(api: Api, posts: readonly T[], author: string): Promise<T[]> {
  const marked = posts.filter(({ body }) => body?.startsWith(MARKER));
  const by = (login: string | undefined) =>
    marked.filter(({ user }) => user && user.login.toLowerCase() === login?.toLowerCase());
  if (by(author).length > 0 || !marked.some(({ user }) => user?.type !== "Bot")) return by(author);
  return by(await tokenOwner(api));
}

export const ownComments = async (api: Api, number: number, author: string): Promise<Post[]> =>
  ownPosts(api, await api.list<Post>(`issues/${number}/comments`, "pull-requests: read"), author);

export interface CommentPlan {
  number: number;
  author: string;
  existing: readonly Post[];
  markdown: string;
  /** If false, an existing comment is still brought up to date. */
  create: boolean;
  /** Throws if the text has gone stale during a pause. */
  assertCurrent: () => Promise<void>;
}

/** Keeps exactly one comment on a pull request. */
export async function putComment(
  api: Api,
  { number, author, existing, markdown, create, assertCurrent }: CommentPlan,
): Promise<Post | undefined> {
  const body = `${MARKER}\n${markdown}`;
  const [first, ...extras] = existing;
  // Two runs that start together can each create one.
  for (const { id } of extras)
    await api.write("DELETE", `issues/comments/${id}`, { needs: WRITE_PULLS }).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
  if (first)
    return first.body === body
      ? first
      : api.write<Post>("PATCH", `issues/comments/${first.id}`, {
          needs: WRITE_PULLS,
          body: { body },
          beforeRepeat: async () => void (await assertCurrent()),
        });
  if (!create) return undefined;

  const landed = async (): Promise<Post | undefined> => {
    await assertCurrent();
    const found = await ownComments(api, number, author);
    return found.length > 0
      ? putComment(api, { number, author, existing: found, markdown, create, assertCurrent })
      : undefined;
  };
  return api.write<Post>("POST", `issues/${number}/comments`, {
    needs: WRITE_PULLS,
    body: { body },
    beforeRepeat: landed,
  });
}
