import type { ComponentChild, VNode } from "preact";

/** A fenced block, or else a paragraph. A fence is longer than any run of backquotes inside it. */
const BLOCK = /^(`{3,})\w*\n(?<code>[^]*?)\n\1$|^(?:.+\n?)+/gm;

/** Shows the little Markdown that the page has: paragraphs, fenced blocks and `code`. */
export function Markdown({ text }: { text: string }): VNode {
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: block, groups }) =>
    groups?.code === undefined ? <p>{withCode(block)}</p> : <pre>{groups.code}</pre>,
  );
  return <>{blocks}</>;
}

function withCode(paragraph: string): ComponentChild[] {
  const pieces = paragraph.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : <code>{piece}</code>));
}
