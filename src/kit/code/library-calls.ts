import type { Reach } from "../../model/reach.js";

/** What well-known calls let a tool do, by their full names. A name that ends in a dot stands for all of its module. */
export const LIBRARY_CALLS: [Reach, string][] = [
  [
    "run",
    "subprocess.run subprocess.Popen subprocess.call subprocess.check_call subprocess.check_output subprocess.getoutput subprocess.getstatusoutput",
  ],
  [
    "run",
    "os.system os.popen os.execv os.execvp os.execl os.execlp os.spawnl os.spawnv os.posix_spawn os.startfile pty.spawn pexpect. sh. plumbum. runpy.",
  ],
  [
    "run",
    "asyncio.create_subprocess_exec asyncio.create_subprocess_shell anyio.run_process anyio.open_process eval exec docker. paramiko. fabric.",
  ],
  [
    "run",
    "child_process. execa. zx. shelljs. cross-spawn. node-pty. vm. Function Bun.spawn Bun.spawnSync Bun.$ bun.$ Deno.Command dockerode. ssh2.",
  ],
  ["destroy", "shutil.rmtree os.remove os.unlink os.rmdir os.removedirs os.kill os.killpg rimraf. Deno.remove"],
  ["pay", "stripe. braintree. paypalrestsdk. @paypal/paypal-server-sdk."],
  ["secrets", "keyring. keytar. hvac. google.cloud.secretmanager. @aws-sdk/client-secrets-manager."],
  ["publish", "smtplib. aiosmtplib. sendgrid. twilio. resend. nodemailer. @sendgrid/mail."],
  [
    "network",
    "requests. httpx. aiohttp. urllib.request. urllib3. http.client. socket.socket socket.create_connection websockets. ftplib.",
  ],
  [
    "network",
    "fetch axios. got. ky. undici. node-fetch. superagent. http.request http.get https.request https.get net.connect WebSocket ws.",
  ],
  [
    "write",
    "os.rename os.replace os.mkdir os.makedirs os.chmod os.symlink shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move",
  ],
  [
    "write",
    "fs.rename fs.cp fs.cpSync fs/promises.rename fs/promises.cp fs.promises.rename Bun.write Deno.writeFile Deno.writeTextFile",
  ],
];

/** The same for functions and methods whose last name is telling, whatever they belong to. */
export const TELLING_NAMES: [Reach, string][] = [
  ["run", "execSync execFile execFileSync spawnSync exec_run exec_command"],
  ["destroy", "unlink unlinkSync rmtree rmdir rmdirSync rm rmSync"],
  ["publish", "sendmail sendMail send_email sendEmail chat_postMessage"],
  [
    "write",
    "write_text write_bytes writeFile writeFileSync write_file appendFile appendFileSync saveFile save_file createWriteStream",
  ],
  ["write", "copyFile copyFileSync renameSync mkdir mkdirSync outputFile writeJson to_csv to_excel savefig"],
];

/** The calls that take an address to reach. */
export const TAKES_ADDRESS =
  /^(?:get|post|put|patch|delete|head|request|stream|fetch|goto|connect|urlopen|create|Request|URL|WebSocket|\w*(?:Client|Session))$/;

/** The calls that take a function to call, as in `promisify(exec)`. */
export const CALLS_ARGUMENT = /^(?:promisify|to_thread|run_in_executor|run_in_threadpool|run_sync|partial|submit)$/;

/** The calls by which a tool stops to ask a person, as `object.method` in snake_case. */
export const ASKS_PERSON =
  /\.(?:interrupt|elicit\w*|suspend)$|approvals?\.request$|[._](?:(?:ask|request)_permission|(?:ask|request|get|require|wait|prompt|with)(?:_for|_user|_human)*_(?:approval|confirmation))$/;
