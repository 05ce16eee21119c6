const COLOUR = /(?:[349][0-79]|10[0-7]|[34]8;5;\d+|[34]8;2;\d+;\d+;\d+);/.source;

/** The start of a style, up to its code for bold or for dim. Only colours come before that. */
const BEFORE_INTENSITY = new RegExp(`\x1b\\[(?:${COLOUR})*(?=[12][;m])`, "g");

const NORMAL_INTENSITY = "22;";

/**
 * Mends the escape codes of an earlier screen. The engine's emulator takes bold to end dim, and dim
 * to end bold. A terminal adds the two up, unless it is first told to end both.
 */
export function withOneIntensity(picture: string): string {
  return picture.replace(BEFORE_INTENSITY, (start) => start + NORMAL_INTENSITY);
}
