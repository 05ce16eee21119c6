import type { StateNode } from "../../engine";

/** A state's name in two short lines, such as `for` above `in draw`. */
export function captionOf({ id, name }: StateNode): { title: string; detail: string } {
  if (id === "others") return { title: "any other", detail: "state" };
  if (id === "computed") return { title: "a computed", detail: "state" };
  if (name === null) return { title: id, detail: "" };
  const [, loop, owner] = /^(.+?) (in .*)$/.exec(name) ?? [];
  if (loop && owner) return { title: loop, detail: owner };
  const dot = name.lastIndexOf(".");
  return { title: name.slice(dot + 1), detail: dot < 0 ? id : name.slice(0, dot) };
}
