/**
 * Remembers only the latest answer. Every rule asks about one manifest in turn, and keeping the answers for
 * thousands of manifests would cost more in garbage collection than it saves.
 */
export function rememberLast<K, V>(make: (key: K) => V): (key: K) => V {
  let last: { key: K; value: V } | undefined;
  return (key) => {
    if (!last || last.key !== key) last = { key, value: make(key) };
    return last.value;
  };
}
