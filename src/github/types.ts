// The parts of GitHub's answers that cardwarden reads.

export interface User {
  login: string;
  type?: string;
}

export interface Pull {
  number: number;
  state: string;
  user: User | null;
  assignees?: User[] | null;
  labels?: { name: string }[];
  head: { sha: string };
  base: { ref: string };
  merged_at?: string | null;
  merge_commit_sha?: string | null;
  updated_at?: string;
}

export interface Commit {
  sha: string;
  parents: { sha: string }[];
  author: User | null;
  committer: User | null;
  commit: { message?: string; author?: { email?: string } | null; committer?: { email?: string } | null };
}

export interface PullReview {
  id: number;
  user: User | null;
  state: string;
  commit_id: string | null;
  submitted_at?: string | null;
}

export interface TimelineEvent {
  event?: string;
  id?: number;
  created_at?: string;
  actor?: User | null;
  requested_reviewer?: User | null;
  requested_team?: { slug: string } | null;
}

/** A comment or an issue. */
export interface Post {
  id: number;
  body?: string | null;
  user: User | null;
  html_url?: string;
}
