import type { ErrorObject } from "ajv";
import { groupBy, unique } from "../model/collections.js";
import { asList, asObject, asText, isWithin, keysOf, type Json } from "../model/json.js";
import { nearest } from "../text/nearest.js";

const hasWrongType = (error: ErrorObject, parent: ErrorObject): boolean =>
  error.keyword === "type" && error.instancePath === parent.instancePath;

/** Takes the errors of a failed `anyOf`, `oneOf` or `contains` off the end of the list, where Ajv puts them. */
function takeBranches(errors: ErrorObject[], parent: ErrorObject): ErrorObject[][] {
  const owner = parent.schemaPath.slice(0, parent.schemaPath.lastIndexOf("/"));
  const choices = parent.keyword === "contains" ? [parent.schema as Json] : asList(parent.schema as Json);
  const references = choices.map((branch) => asText(asObject(branch).$ref));
  // An error behind a `$ref` has the path of its definition, so anything that is not a sibling keyword belongs here.
  const isSibling = ({ schemaPath, parentSchema, instancePath }: ErrorObject): boolean =>
    (parentSchema === parent.parentSchema && instancePath === parent.instancePath) ||
    (owner !== "#" && isWithin(schemaPath, owner) && !isWithin(schemaPath, parent.schemaPath));
  const belongs = (error: ErrorObject): boolean =>
    isWithin(error.instancePath, parent.instancePath) && !isSibling(error);
  let start = errors.findLastIndex((error) => !belongs(error)) + 1;
  // The first branch's errors come first. If it has no `$ref`, those of a definition before them are a neighbour's.
  if (!parent.params.passingSchemas && !JSON.stringify(choices[0] ?? null).includes('"$ref"'))
    while (start < errors.length && !isWithin(errors[start]?.schemaPath ?? "", parent.schemaPath)) start++;
  const own = errors.splice(start);

  let branch = 0;
  let ruledOut = -1;
  const branchOf = (error: ErrorObject): number => {
    const { schemaPath, instancePath } = error;
    const earlier = branch;
    const referenced = references.findIndex((reference) => reference !== undefined && isWithin(schemaPath, reference));
    if (isWithin(schemaPath, parent.schemaPath)) branch = parseInt(schemaPath.slice(parent.schemaPath.length + 1), 10);
    else if (referenced !== -1) branch = referenced;
    // Branches fail in order, and one that wants another type has nothing to say about what the value holds.
    branch = Math.max(branch, earlier, instancePath === parent.instancePath ? 0 : ruledOut + 1);
    if (hasWrongType(error, parent)) ruledOut = branch;
    return branch;
  };
  return [...groupBy(own, branchOf).values()];
}

const allowedBy = ({ keyword, schema }: ErrorObject): Json[] =>
  keyword === "const" ? [schema as Json] : keyword === "enum" ? asList(schema as Json) : [];

/** The errors that explain a failed choice: those of the branch that the author most likely meant. */
function reasonFor(parent: ErrorObject, branches: ErrorObject[][]): ErrorObject[] {
  const depth = keysOf(parent.instancePath).length;
  const wrongType = (error: ErrorObject) => hasWrongType(error, parent);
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
  ) {
    const names = meant.map(([error]) => error?.params.missingProperty as string);
    const declared = asObject(asObject(parent.parentSchema).properties);
    const strays = Object.keys(asObject(parent.data as Json)).filter((key) => !Object.hasOwn(declared, key));
    // Such names often differ only in how they begin, and a wrong guess would pick another form.
    const alike = (key: string) => names.filter((name) => name[0] === key[0]?.toLowerCase() || name[0] === key[0]);
    const misspelt = strays.map((key) => nearest(key, alike(key))).find((name) => name !== undefined);
    return meant[names.indexOf(misspelt ?? "")] ?? [{ ...parent, keyword: "requiredOneOf", schema: names }];
  }
  if (meant[0]) return meant[0];
  const types = unique(
    branches
      .flat()
      .filter(wrongType)
      .flatMap(({ schema }) => schema as string | string[]),
  );
  if (tag)
    return [
      {
        ...tag,
        keyword: "enum",
        params: { otherTypes: tag.instancePath === parent.instancePath ? types : [] },
        schema: unique(tags.filter(({ instancePath }) => instancePath === tag.instancePath).flatMap(allowedBy)),
      },
    ];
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
