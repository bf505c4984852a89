// Reads a URL, in a page or in Node.
const NODE_FILES = 'node:fs/promises'; // in a variable, so that bundlers leave it alone
const ABSENT = ['ENOENT', 'ENOTDIR', 'EISDIR'];

async function readFile(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES)) as {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  };
  return files.readFile(url).catch((error: unknown) => {
    if (ABSENT.includes((error as { code: string }).code)) return undefined;
    throw error;
  });
}

/** Undefined if there is no such file, which many servers say by sending their front page. */
export async function download(url: URL, cache?: RequestCache): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (url.protocol === 'file:') return readFile(url);
  const response = await fetch(url, { cache });
  if (response.status === 404 || response.status === 403) return undefined;
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  if (response.headers.get('content-type')?.startsWith('text/html')) return undefined;
  return new Uint8Array(await response.arrayBuffer());
}
