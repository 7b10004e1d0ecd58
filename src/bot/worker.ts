// The entry of a worker thread: one task in, one result out.
import { parentPort } from "node:worker_threads";
import { runTask, type Task } from "./task.js";

parentPort?.on("message", (task: Task) => void runTask(task).then((result) => parentPort?.postMessage(result)));
