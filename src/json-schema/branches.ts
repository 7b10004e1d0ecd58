import type { ErrorObject } from "ajv";
import { groupBy, unique } from "../model/collections.js";
import { asList, asObject, asText, isWithin, keysOf, type Json } from "../model/json.js";

/** Takes the errors of a failed `anyOf`, `oneOf` or `contains` off the end of the list, where Ajv puts them. */
function takeBranches(errors: ErrorObject[], parent: ErrorObject): ErrorObject[][] {
  const owner = parent.schemaPath.slice(0, parent.schemaPath.lastIndexOf("/"));
  const references = asList(parent.schema as Json).map((branch) => asText(asObject(branch).$ref));
  // An error behind a `$ref` has the path of its definition, so anything that is not a sibling keyword belongs here.
  const isSibling = ({ schemaPath, parentSchema }: ErrorObject): boolean =>
    parentSchema === parent.parentSchema ||
    (owner !== "#" && isWithin(schemaPath, owner) && !isWithin(schemaPath, parent.schemaPath));
  const belongs = (error: ErrorObject): boolean =>
    isWithin(error.instancePath, parent.instancePath) && !isSibling(error);
  const own = errors.splice(errors.findLastIndex((error) => !belongs(error)) + 1);

  let branch = 0;
  const branchOf = ({ schemaPath }: ErrorObject): number => {
    const referenced = references.findIndex((reference) => reference !== undefined && isWithin(schemaPath, reference));
    if (isWithin(schemaPath, parent.schemaPath)) branch = parseInt(schemaPath.slice(parent.schemaPath.length + 1), 10);
    else if (referenced !== -1) branch = referenced;
    return branch;
  };
  return [...groupBy(own, branchOf).values()];
}

const allowedBy = ({ keyword, schema }: ErrorObject): Json[] =>
  keyword === "const" ? [schema as Json] : keyword === "enum" ? asList(schema as Json) : [];

/** The errors that explain a failed choice: those of the branch that the author most likely meant. */
function reasonFor(parent: ErrorObject, branches: ErrorObject[][]): ErrorObject[] {
  const depth = keysOf(parent.instancePath).length;
  const wrongType = (error: ErrorObject) => error.keyword === "type" && error.instancePath === parent.instancePath;
  const wrongTag = (error: ErrorObject) =>
    allowedBy(error).length > 0 && keysOf(error.instancePath).length <= depth + 1;
  const sameType = branches.filter((errors) => !errors.some(wrongType));
  const meant = sameType.filter((errors) => !errors.some(wrongTag)).sort((a, b) => a.length - b.length);
  const tags = sameType.flatMap((errors) => errors.find(wrongTag) ?? []);
  const [tag] = tags;

  if (
    meant.length > 1 &&
    meant.every(
      (errors) =>
        errors.length === 1 && errors[0]?.keyword === "required" && errors[0].instancePath === parent.instancePath,
    )
  )
    return [
      { ...parent, keyword: "requiredOneOf", schema: meant.map(([error]) => error?.params.missingProperty as string) },
    ];
  if (meant[0]) return meant[0];
  if (tag)
    return [
      {
        ...tag,
        keyword: "enum",
        schema: unique(tags.filter(({ instancePath }) => instancePath === tag.instancePath).flatMap(allowedBy)),
      },
    ];
  const types = unique(
    branches
      .flat()
      .filter(wrongType)
      .flatMap(({ schema }) => schema as string | string[]),
  );
  return types.length > 0 ? [{ ...parent, keyword: "type", schema: types }] : [parent];
}

/** Replaces each failed choice, and the errors of all its branches, with the reason that matters. */
export function chooseBranches(errors: readonly ErrorObject[]): ErrorObject[] {
  const chosen: ErrorObject[] = [];
  for (const error of errors) {
    if (!["anyOf", "oneOf", "contains"].includes(error.keyword)) {
      chosen.push(error);
      continue;
    }
    const branches = takeBranches(chosen, error);
    const schema = asObject(error.parentSchema);
    const speaksForItself =
      error.keyword === "contains" ||
      Boolean(error.params.passingSchemas) ||
      schema["x-expected"] ||
      schema["x-reason"];
    chosen.push(...(speaksForItself ? [error] : reasonFor(error, branches)));
  }
  return chosen;
}
