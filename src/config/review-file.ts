import validate from "../../schemas/review.schema.json?validator";
import { schemaFaults } from "../json-schema/explain.js";
import { CardwardenError } from "../model/errors.js";
import type { ReviewFacts } from "../model/review.js";
import { describeFaults, readDataFile } from "./data-file.js";

export async function parseReviewFile(path: string, bytes: Uint8Array): Promise<ReviewFacts> {
  const file = await readDataFile(path, bytes);
  if (file.data === null)
    throw new CardwardenError("The review file is empty. It needs at least `requester` and `reviews`.");
  const faults = file.data === undefined ? file.faults : await file.place(schemaFaults(validate, file.data));
  if (faults.length > 0) throw new CardwardenError(`The review file is broken:${describeFaults(faults)}`);
  return file.data as unknown as ReviewFacts;
}
