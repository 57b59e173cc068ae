import { Unreachable } from "../daemon/link";
import { type Kept, newKept, type Vault } from "./kept";

const name = "vigil";
const version = 1;

/** The phone's IndexedDB, which all its pages and its service worker share. */
export class Database implements Vault {
  private connection: Promise<IDBDatabase> | undefined;
  private readonly unfinished = new Set<IDBTransaction>();
  private isPageLeft = false;

  /** WebKit freezes a page that is left, and a transaction of that page would block all others. */
  constructor() {
    addEventListener("pagehide", () => {
      this.isPageLeft = true;
      for (const transaction of this.unfinished) abort(transaction);
    });
    addEventListener("pageshow", () => {
      this.isPageLeft = false;
    });
  }

  read(): Promise<Kept> {
    return this.update(() => ({}));
  }

  update(change: (kept: Kept) => Partial<Kept>): Promise<Kept> {
    return this.transact("kept", async (store) => {
      const stored: Partial<Kept> = await membersOf(store);
      const before = { ...newKept(crypto.randomUUID()), ...stored };
      // The first to open the database gives this installation its id.
      const changes = { ...(stored.log ? {} : before), ...change(before) };
      for (const [member, value] of Object.entries(changes)) store.put(value, member);
      return { ...before, ...changes };
    });
  }

  drafts(): Promise<Record<string, unknown>> {
    return this.transact("drafts", membersOf);
  }

  saveDraft(draft: string, value: unknown): Promise<void> {
    return this.transact("drafts", async (store) => {
      if (value === undefined) store.delete(draft);
      else store.put(value, draft);
    });
  }

  /** Resolves once the writes are on the disk. If `work` throws, there are none. */
  private async transact<Value>(
    storeName: "kept" | "drafts",
    work: (store: IDBObjectStore) => Promise<Value>,
  ): Promise<Value> {
    const database = await this.open();
    if (this.isPageLeft) throw new Unreachable();
    const transaction = database.transaction(storeName, "readwrite", { durability: "strict" });
    const completion = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(failure(transaction.error));
    });
    this.unfinished.add(transaction);
    try {
      const [value] = await Promise.all([work(transaction.objectStore(storeName)), completion]);
      return value;
    } catch (error) {
      abort(transaction);
      throw error;
    } finally {
      this.unfinished.delete(transaction);
    }
  }

  /** Safari closes the connection of a page in the background, so a new one may be needed. */
  private open(): Promise<IDBDatabase> {
    this.connection ??= connect().then((database) => {
      const forget = (): void => {
        database.close();
        this.connection = undefined;
      };
      database.onclose = forget;
      database.onversionchange = forget;
      return database;
    });
    return this.connection;
  }
}

function abort(transaction: IDBTransaction): void {
  try {
    transaction.abort();
  } catch {
    // It has ended, or is committing.
  }
}

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("kept");
    request.result.createObjectStore("drafts");
  };
  return resultOf(request);
}

async function membersOf(store: IDBObjectStore): Promise<Record<string, unknown>> {
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  return Object.fromEntries(keys.map((key, position) => [key, values[position]]));
}

function resultOf<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(failure(request.error));
  });
}

function failure(cause: DOMException | null): Error {
  return new Error(`This browser's storage has failed: ${cause?.message || cause?.name || "it was closed"}`);
}
