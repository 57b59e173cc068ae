import { piecesOf } from "./text";

/** What a form's text with commas adds to the list that was read, and what it takes off. */
export function listChanges(read: string[], typed: string | undefined): [added: string[], removed: string[]] {
  const wanted = typed === undefined ? read : piecesOf(typed, ",");
  return [wanted.filter((item) => !read.includes(item)), read.filter((item) => !wanted.includes(item))];
}

export function tagChanges(
  read: string[],
  typed: string | undefined,
): Record<"addTags" | "removeTags", string[]> {
  const [addTags, removeTags] = listChanges(read, typed);
  return { addTags, removeTags };
}
