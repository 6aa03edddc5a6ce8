/** A request that was not served. The message says what to do; the status is 0 if there was no answer. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new ApiError("Assay is not answering. Start it again, then repeat this. What was saved is safe.", 0);
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || body === null) {
    throw new ApiError(body?.error ?? `Assay answered ${response.status}. Try again in a moment.`, response.status);
  }
  return body;
}

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @returns {Promise<T>}
 */
export function get(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return request(`api/${path}?${search}`);
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export function post(path, body = {}) {
  return request(`api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/**
 * Trades the token for a cookie that scripts cannot read.
 * @param {string} token
 */
export async function signIn(token) {
  await request("session", { method: "POST", headers: { Authorization: `Bearer ${token}` } }).catch((error) => {
    throw error.status === 401 ? new ApiError("That is not the console's token.", 401) : error;
  });
}

/**
 * Repeats a task until the page is left, with a pause after each time. A hidden tab asks for nothing.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} task
 */
export async function repeat(milliseconds, signal, task) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (!signal.aborted && !document.hidden) {
      await task();
    }
  }
}
