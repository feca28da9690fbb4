/**
 * Keeps the screen on where the browser allows it, since a locked phone loses its turn.
 * @returns {() => void} a function that lets the screen sleep again
 */
export function stayAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((sentinel) => sentinel?.release());
  };
}
