import type { VNode } from "preact";
import type { Observation } from "../observation";
import { Cell } from "../variables/Cell";
import type { Rows } from "./rows";

/** The values as numbers. Each row starts with the index of its first cell. */
export function Grid({ seen, rows }: { seen: Observation; rows: Rows }): VNode {
  const { name, locate, first, values, width } = rows;
  const starts = Array.from({ length: Math.ceil(values.length / width) }, (_, row) => row * width);
  return (
    <table class="grid" aria-label={name}>
      <tbody>
        {starts.map((start) => (
          <tr key={first + start} data-row>
            <th scope="row">{first + start}</th>
            {Array.from(values.subarray(start, start + width), (value, column) => {
              const index = first + start + column;
              return (
                <td key={index}>
                  <Cell
                    seen={seen}
                    name={`${name}[${index}]`}
                    location={locate(start + column)}
                    text={String(value)}
                  />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
