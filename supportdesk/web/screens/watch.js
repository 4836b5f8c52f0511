// Reloads an open tab once its user has signed out, been disabled or given way to another.
// The server has already stopped obeying that tab; this takes the shop's data off the screen.
if (!window.watchingSignIn) {
  window.watchingSignIn = true;
  let first;
  const check = async () => {
    const response = await fetch("/account/who").catch(() => null);
    if (!response?.ok) return;
    const who = await response.text();
    first ??= who;
    if (who === "null" || who !== first) location.reload();
  };
  check();
  setInterval(check, 4000);
  addEventListener("focus", check);
}
