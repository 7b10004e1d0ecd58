import { setFailed } from "@actions/core";
import type { Publisher } from "../github/publisher.js";
import { withSession } from "../github/session.js";
import { postStatus } from "../github/status.js";
import { CardwardenError } from "../model/errors.js";
import { renderFailure } from "../reporters/markdown/report.js";
import { withProgress } from "../sources/show-progress.js";
import { forUser } from "../text/errors.js";
import { handlerFor } from "./events.js";
import { readInputs } from "./inputs.js";
import { addSummary, setOutputs, show } from "./show.js";

async function judgeEvent(): Promise<void> {
  // The library reads the event's file as it loads, which can fail.
  const { context } = await import("@actions/github");
  const { GITHUB_REPOSITORY: name, GITHUB_WORKSPACE: checkout } = process.env;
  if (!name || !context.eventName)
    throw new CardwardenError(
      "GITHUB_REPOSITORY and GITHUB_EVENT_NAME are not set. Outside GitHub Actions, use the command line.",
    );
  const handle = handlerFor(context.eventName);
  const inputs = readInputs();

  await withSession(
    { ...inputs, name, checkout, apiUrl: context.apiUrl, serverUrl: context.serverUrl },
    async (session) => {
      const runUrl = context.runId ? `${session.webUrl}/actions/runs/${context.runId}` : undefined;
      const publisher: Publisher = {
        commentAuthor: inputs.comment ? inputs.author : undefined,
        elsewhere: `The ${runUrl ? `[job summary](${runUrl})` : "job summary"} has more.`,
        requestReviewers: inputs.requestReviewers,
        label: inputs.label,
        post: inputs.status
          ? (verdict) => postStatus(session.api, { ...verdict, url: verdict.url ?? runUrl })
          : undefined,
      };
      await show(
        session,
        inputs,
        await withProgress(() => handle({ session, publisher, inputs, payload: context.payload })),
      );
    },
  );
}

export async function run(): Promise<void> {
  try {
    await judgeEvent();
  } catch (thrown) {
    const { message } = forUser(thrown);
    setFailed(message);
    setOutputs("error");
    addSummary(renderFailure(message));
  }
}
