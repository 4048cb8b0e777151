// Keeps one stream of states open, and catches up after sleep or lost Wi-Fi.
import { ask } from "./api.js";
import { receive } from "./state.js";

// In milliseconds.
const SILENCE = 7000; // the server beats every two seconds
const RETRY = 1000;

const PERSISTENT = 3; // failures in a row, from which they are taken for more than a blip

// A browser forgets the certificate after a week. To a page that looks like a server that has
// gone, and only loading the page again brings up the warning that lets it back in.
export const CUT_OFF =
  "Cannot reach farklecam. If it is running, and this is the same Wi-Fi, connect again. At the warning, tap Advanced or Show Details, and go on.";

/**
 * @param {(trouble: string, shutOut?: boolean) => void} report called with "" once all is well
 * @returns {() => void} opens the stream afresh
 */
export function connect(report) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let failures = 0;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function open() {
    close();
    // A browser allows only six streams, so a tab in the background gives its own up.
    if (document.hidden) return;
    let first = true;
    source = new EventSource("/api/stream");
    source.onerror = lost;
    timer = setTimeout(lost, SILENCE);
    source.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE);
      failures = 0;
      report("");
      if (data) receive(JSON.parse(data), first);
      first = false;
    };
  }

  async function lost() {
    close();
    timer = setTimeout(open, RETRY * Math.min(++failures, PERSISTENT));
    const error = await ask("/api/state").then(
      () => null,
      (refusal) => refusal,
    );
    if (error?.status === 401) report(error.message, true);
    else if (failures >= PERSISTENT && error && location.protocol === "https:") report(CUT_OFF);
    else if (failures && error) report("Cannot reach farklecam. Trying again…");
    else if (failures >= PERSISTENT) report("Too many screens are open. Close one.");
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
  return open;
}
