// @ts-check
// Keeps a file that is being imported through a reload. It can be too large for the tab's own storage.
// Where the browser's database is blocked or full, the page works and forgets.

import { thisTab } from "../storage.js";

const STORE = "uploads";
const KEPT_MS = 12 * 3600_000; // A tab that is closed cannot clear up after itself.

/**
 * @param {(store: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
function inStore(work) {
  return new Promise((done, failed) => {
    const opening = indexedDB.open("lanarcade", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = failed;
    opening.onsuccess = () => {
      const change = opening.result.transaction(STORE, "readwrite");
      change.objectStore(STORE).delete(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
      const request = work(change.objectStore(STORE));
      change.oncomplete = () => done(request.result);
      change.onabort = failed;
      opening.result.close();
    };
  }).catch(() => null);
}

/** @param {object | null} upload With null, the one that was kept is forgotten. */
export async function keepUpload(upload) {
  const [old, key] = [thisTab.get("upload") ?? 0, Date.now() + Math.random()];
  thisTab.set("upload", upload && key);
  await inStore((store) => {
    const removal = store.delete(old);
    return upload ? store.put(upload, key) : removal;
  });
}

export const keptUpload = () => inStore((store) => store.get(thisTab.get("upload") ?? 0));
