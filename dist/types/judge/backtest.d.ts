import type { Backtest } from "../model/backtest.js";
import type { PolicySource } from "../model/options.js";
import type { ParentSource } from "../model/parents.js";
import { type Repository } from "../model/repository.js";
export interface BacktestOptions {
    repository: Repository;
    /** The end of the first-parent line. Its tree supplies the policy, unless `config` is a file from outside. */
    head: string;
    since: Date;
    until?: Date;
    config?: PolicySource;
    parents?: ParentSource;
    /** The day against which waivers and entries of `allow` are read. Defaults to the present. */
    now?: Date;
}
/** Judges each first-parent commit of a window as a pull request with no reviews, all under one policy. */
export declare function backtest(options: BacktestOptions): Promise<Backtest>;
