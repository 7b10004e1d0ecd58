/** `node:crypto`, on first use. Importing it would cost a tenth of the time that one card takes. */
export const crypto = () => process.getBuiltinModule("node:crypto");
