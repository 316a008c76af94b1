import { toast } from "./toast.js";

// Read on every request, because signing in from another tab replaces it.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

// Sent with each request, since a branch's name in the address may have passed to a later branch.
export const branchNumber = document.querySelector("meta[name=branch]")?.content;

// The server acts once on requests that are alike and share a key. A key lasts until its action is answered.
const actionKeys = new Map();
window.addEventListener("pageshow", ({ persisted }) => persisted && actionKeys.clear());

export function actionKey(url) {
  if (!actionKeys.has(url)) actionKeys.set(url, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return actionKeys.get(url);
}

// After a lost answer or a gateway's error the action may have happened, so its retry keeps the key.
export function noteAnswer(url, status) {
  if (status && status < 500) actionKeys.delete(url);
}

export function reportFailure(status, text = "") {
  if (status === 401) return document.getElementById("sign-in-prompt").showModal();
  const fallback = status
    ? gettext("The server could not do that. What you typed is still here.")
    : gettext("The server cannot be reached. What you typed is still here.");
  toast(text && text.length < 400 && !/^\s*[<{]/.test(text) ? text : fallback, "error");
}

const sayWaiting = (text) => toast(text, "warning");

// Resolves to the response, 409 and 422 included. Any other failure is shown to the user and resolves to null.
// Set `once` for a form that changes something. While the simulator starts, it tells `onWait` and keeps asking.
export async function request(url, { json, body, method, signal, once, onWait = sayWaiting } = {}) {
  const headers = { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" };
  if (branchNumber) headers["X-Branch"] = branchNumber;
  if (once) headers["Idempotency-Key"] = actionKey(url);
  if (json !== undefined) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(json);
  }
  try {
    const send = () => fetch(url, { method: method ?? (body ? "POST" : "GET"), headers, body, signal });
    let response = await send();
    if (response.headers.has("X-Waiting-For"))
      onWait(gettext("Waiting for the simulator, which takes about half a minute to start the first time…"));
    while (response.headers.has("X-Waiting-For")) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * response.headers.get("Retry-After")));
      response = await send();
    }
    if (once) noteAnswer(url, response.status);
    if (response.ok || response.status === 409 || response.status === 422) return response;
    reportFailure(response.status, await response.text());
  } catch (error) {
    if (error.name !== "AbortError") reportFailure(0);
  }
  return null;
}
