import type { Language, Tree, TreeCursor } from "web-tree-sitter";
import { remember } from "../../model/collections.js";
import type { Node } from "./lowering.js";

// Each question about a tree is a call into WebAssembly, and those calls cost as much as the parse. So the tree is copied
// out once, and no question is asked whose answer the type of a node already gives.

/** These nodes say nothing of values. */
const LEFT_OUT = /^(?:comment|line_continuation|type_(?:arguments|parameters))$/;
/** These are read by their text alone, or not at all. */
const READ_WHOLE =
  /identifier$|^type(?:_annotation)?$|^string_(?:start|content|end|fragment)$|^(?:interface|type_alias)_declaration$/;
/** These tokens are never looked up by a field's name. */
const PUNCTUATION = /^[()[\]{}.,:;"'`=]$/;

const NO_CHILDREN: Node[] = [];

/** What all nodes of one type have in common. */
interface NodeType {
  type: string;
  isNamed: boolean;
  isLeftOut: boolean;
  isLeaf: boolean;
  /** The one node that stands for every token of this type. */
  shared?: Node;
}

const typesByLanguage = new Map<Language, NodeType[]>();

function tokenOf(type: string, field: string | null, isDamaged: boolean): Node {
  const children = NO_CHILDREN;
  return { type, field, isNamed: false, isDamaged, start: 0, end: 0, text: type, parent: undefined, children };
}

function typeAt({ nodeType: type, nodeIsNamed: isNamed }: TreeCursor): NodeType {
  const shared = PUNCTUATION.test(type) ? tokenOf(type, null, false) : undefined;
  return { type, isNamed, isLeftOut: isNamed && LEFT_OUT.test(type), isLeaf: READ_WHOLE.test(type), shared };
}

/** A tree as plain objects, with the offset of its first syntax error. */
export function copyOf(tree: Tree, source: string): { root: Node; errorAt?: number } {
  const [cursor, { hasError }] = [tree.walk(), tree.rootNode];
  const types = remember(typesByLanguage, tree.language, () => []);
  let errorAt: number | undefined;
  function copy(parent?: Node): Node | undefined {
    const { type, isNamed, isLeftOut, isLeaf, shared } = (types[cursor.nodeTypeId] ??= typeAt(cursor));
    if (isLeftOut) return undefined;
    const isDamaged = hasError && (type === "ERROR" || cursor.nodeIsMissing);
    if (isDamaged) errorAt ??= cursor.startIndex;
    if (shared && !isDamaged) return shared;
    const field = cursor.currentFieldName;
    if (!isNamed) return tokenOf(type, field, isDamaged);
    const { startIndex: start, endIndex: end } = cursor;
    const text = source.slice(start, end);
    const node: Node = { type, field, isNamed, isDamaged, start, end, text, parent, children: NO_CHILDREN };
    if ((isLeaf && !hasError) || !cursor.gotoFirstChild()) return node;
    node.children = [];
    do {
      const child = copy(node);
      if (child) node.children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  }
  try {
    return { root: copy() as Node, errorAt };
  } finally {
    cursor.delete();
  }
}
