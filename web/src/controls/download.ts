/** The browser reads the file some time after the click, and does not say when it has. */
const KEEP_MS = 60_000;

/** Hands a file to the visitor. */
export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
