import { type Kept, type Pairing, unpaired } from "./kept";
import { deriveKeys } from "./relay/letters";

/** As `ctl app pair` makes it: the page's address, and then this. */
const linkPattern = /#relay=(https?:\/\/[\w.:[\]-]+)&secret=([\w-]{43})$/;

/** Whether it is meant as one, also if it has been cut short. */
export function looksLikeLink(fragment: string): boolean {
  return fragment.startsWith("#relay=");
}

/** `page` is this page's own address. */
export async function readLink(link: string, page: string): Promise<Pairing> {
  const [, relay, secret] = linkPattern.exec(link.trim()) ?? [];
  if (!relay || !secret) {
    throw new Error("That is not a whole pairing link. “ctl app link” on the computer shows it again.");
  }
  return { relay, page, ...(await deriveKeys(secret)) };
}

/** The actions that wait go to the new pairing's daemon. */
export function paired(kept: Kept, pairing: Pairing): Partial<Kept> {
  if (kept.pairing?.topics.mail === pairing.topics.mail) return {};
  return { ...unpaired(kept), pairing };
}
