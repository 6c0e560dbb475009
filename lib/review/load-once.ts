interface Loaded<Key, Value> {
  get(key: Key): Promise<Value> | undefined;
  set(key: Key, value: Promise<Value>): unknown;
  delete(key: Key): unknown;
}

/** All who ask for one key share one load. A failure is forgotten, so that the next to ask tries again. */
export function loadOnce<Key, Value>(loaded: Loaded<Key, Value>, key: Key, load: () => Promise<Value>): Promise<Value> {
  const known = loaded.get(key);
  if (known) return known;
  const loading = load();
  loaded.set(key, loading);
  loading.catch(() => loaded.delete(key));
  return loading;
}
