import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Observation } from "../observation";
import { goToLastWrite } from "../variables/Cell";
import type { Rows } from "./rows";

type Colour = readonly [red: number, green: number, blue: number];

// The ramp rises in brightness, so it can be read without telling its hues apart.
const ZERO: Colour = [14, 15, 20];
const LOWEST: Colour = [78, 88, 214];
const HIGHEST: Colour = [255, 226, 150];

/** The values as pixels. A 0 is dark, and the others run from blue for the lowest to yellow. */
export function Picture({ seen, rows }: { seen: Observation; rows: Rows }): VNode {
  const { name, locate, values, width } = rows;
  const height = Math.max(1, Math.ceil(values.length / width));
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(paint(values, width, height), 0, 0);
  }, [rows]);

  function goToPixel(event: MouseEvent, box: DOMRect): void {
    const column = Math.floor(((event.clientX - box.left) / box.width) * width);
    const row = Math.floor(((event.clientY - box.top) / box.height) * height);
    const index = row * width + column;
    if (index >= 0 && index < values.length) goToLastWrite(locate(index));
  }

  const written = writtenOffset(seen, rows);
  return (
    <div class="picture-room">
      <div class="picture" style={{ "--columns": width, "--rows": height }}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${name} as a picture of ${width} by ${height} cells`}
          title="Click a cell to go back to its last write."
          width={width}
          height={height}
          onClick={(click) => goToPixel(click, click.currentTarget.getBoundingClientRect())}
        />
        {written !== undefined && (
          <span style={{ "--column": written % width, "--row": Math.floor(written / width) }} />
        )}
      </div>
    </div>
  );
}

/** The value that the current step wrote. In C several may share the cell, and then it is unknown. */
function writtenOffset(
  { moment: { event } }: Observation,
  { values, locate }: Rows,
): number | undefined {
  if (event?.kind !== "write") return undefined;
  const inCell = [...values.keys()].filter((offset) => locate(offset).address === event.address);
  return inCell.length === 1 ? inCell[0] : undefined;
}

function paint(values: BigInt64Array, width: number, height: number): ImageData {
  const numbers = Array.from(values, Number);
  const others = numbers.filter((value) => value !== 0);
  const lowest = others.reduce((one, other) => Math.min(one, other), Infinity);
  const highest = others.reduce((one, other) => Math.max(one, other), -Infinity);

  const image = new ImageData(width, height);
  numbers.forEach((value, index) => {
    const share = highest > lowest ? (value - lowest) / (highest - lowest) : 1;
    image.data.set([...(value === 0 ? ZERO : blend(share)), 255], 4 * index);
  });
  return image;
}

function blend(share: number): Colour {
  const channel = (index: 0 | 1 | 2): number =>
    LOWEST[index] + share * (HIGHEST[index] - LOWEST[index]);
  return [channel(0), channel(1), channel(2)];
}
