#!/usr/bin/env node
import { run } from "./program.js";

// If the event loop drains before there is a verdict, that must not look like a pass.
process.exitCode = 2;
void run(process.argv.slice(2)).then((status) => (process.exitCode = status));
