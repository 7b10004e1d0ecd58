// GitHub makes a missing environment with no protection, and lets a job wait for weeks. Both must stop the task.
const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_RUN_ID, TOKEN, ENVIRONMENT, ASKED, TIMEOUT_S } = process.env;

async function main() {
  if (!(Date.now() - Number(ASKED) <= TIMEOUT_S * 1000)) throw new Error(`No approval came within ${TIMEOUT_S} s.`);
  const url = `${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID}/approvals`;
  const response = await fetch(url, { headers: { authorization: `Bearer ${TOKEN}` } });
  if (!response.ok) throw new Error(`GitHub did not list this run's approvals: status ${response.status}.`);
  const isOurs = ({ name }) => name.toLowerCase() === ENVIRONMENT.toLowerCase();
  if (!(await response.json()).some(({ state, environments }) => state === "approved" && environments.some(isOurs)))
    throw new Error(`Nobody approved this run. Give the environment ${ENVIRONMENT} required reviewers.`);
}

main().catch((error) => {
  console.log(`::error::${error.message}`);
  process.exitCode = 1;
});
