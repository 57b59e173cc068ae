const storageKey = "secret";

/**
 * The server's secret: from the address, or for the ticket in the address, or from an earlier visit.
 *
 * It is not a cookie, since those go to every port. It is empty if this browser was never let in.
 */
export async function obtainSecret(): Promise<string> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const ticket = fragment.get("ticket");
  const secret = ticket ? await redeem(ticket) : fragment.get("key");
  if (secret) localStorage.setItem(storageKey, secret);
  if (ticket || secret) history.replaceState(null, "", location.pathname);
  return localStorage.getItem(storageKey) ?? "";
}

async function redeem(ticket: string): Promise<string | undefined> {
  const response = await fetch("api/secret", {
    method: "POST",
    headers: { Authorization: `Ticket ${ticket}` },
  });
  const reply: { secret?: string } = await response.json();
  return reply.secret;
}
