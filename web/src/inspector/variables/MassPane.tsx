import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Variable } from "../../engine";
import { guessArray } from "../array/guesses";
import { type Observation, recencyOf } from "../observation";
import type { PaneProps } from "../pane";
import { Cell } from "./Cell";
import { CellArea } from "./CellArea";
import { useChanges } from "./use-changes";
import { hasManyCells, VariableRow } from "./VariableRow";

/** A program with more names than this has its modules folded, and its latest writes on top. */
const FEW_NAMES = 24;
const LATEST_WRITES = 3;
/** More rows than this would slow every step down. The filter finds the others. */
const MOST_ROWS = 200;

/** The cells that have names, module by module. */
export function MassPane({ run, seen }: PaneProps): VNode {
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  const matches = seen.globals.filter(({ name }) => name.toLowerCase().includes(wanted));
  const isCrowded = matches.length > FEW_NAMES;
  // In C a whole cell means nothing, since it holds the bytes of several objects.
  const showsWrites = run.info.language === "mass" && (isCrowded || seen.globals.length === 0);
  return (
    <>
      <div class="pane-tools">
        <input
          type="search"
          aria-label="Find a cell"
          placeholder="Find a cell"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      <CellArea label="The MASS">
        {showsWrites && <LatestWrites seen={seen} />}
        {Array.from(byModule(matches), ([module, variables], index) =>
          module === "" || !isCrowded ? (
            <Rows key={module} seen={seen} variables={variables} prefix="" />
          ) : (
            <Module
              key={module}
              seen={seen}
              variables={variables}
              prefix={module}
              startsOpen={index === 0}
            />
          ),
        )}
        {matches.length === 0 && (
          <p class="pane-note">
            {wanted ? "No cell has that name." : "The program has no globals."}
          </p>
        )}
      </CellArea>
    </>
  );
}

/** The start of a name in a module, such as `board.`. A name in the main file has none. */
function prefixOf(variable: Variable | undefined): string {
  return /^\w+\./.exec(variable?.name ?? "")?.[0] ?? "";
}

/** Groups variables by their prefix. The module with the array that is worth seeing comes first. */
function byModule(variables: Variable[]): Map<string, Variable[]> {
  const first = prefixOf(guessArray(variables.filter(hasManyCells)));
  const prefixes = [first, ...variables.map(prefixOf).sort()];
  const modules = new Map<string, Variable[]>(prefixes.map((prefix) => [prefix, []]));
  for (const variable of variables) modules.get(prefixOf(variable))?.push(variable);
  return modules;
}

interface GroupProps {
  seen: Observation;
  variables: Variable[];
  prefix: string;
}

function Rows({ seen, variables, prefix }: GroupProps): VNode {
  return (
    <>
      {variables.slice(0, MOST_ROWS).map((variable) => (
        <VariableRow
          key={`${variable.name} ${variable.address}`}
          seen={seen}
          variable={variable}
          label={variable.name.slice(prefix.length)}
        />
      ))}
      {variables.length > MOST_ROWS && (
        <p class="pane-note">There are {variables.length - MOST_ROWS} more, to be found by name.</p>
      )}
    </>
  );
}

function Module({
  seen,
  variables,
  prefix,
  startsOpen,
}: GroupProps & { startsOpen: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const changes = useChanges(variables.map(({ values }) => values.join()).join(), seen).count;
  const isWritten = variables.some(({ address, length }) => recencyOf(seen, address, length));
  return (
    <div class="module">
      <div data-row>
        <button
          class="module-name"
          tabIndex={-1}
          aria-expanded={isOpen}
          data-written={isWritten ? "recent" : undefined}
          onClick={() => setOpen(!isOpen)}
        >
          <span key={changes} class={changes > 0 ? "flash" : undefined}>
            {prefix.slice(0, -1)}
          </span>
        </button>
      </div>
      {isOpen && <Rows seen={seen} variables={variables} prefix={prefix} />}
    </div>
  );
}

function LatestWrites({ seen }: { seen: Observation }): VNode {
  const latest = seen.writes.filter(
    ({ address }, index) => seen.writes.findIndex((write) => write.address === address) === index,
  );
  return (
    <div class="latest-writes" role="group" aria-label="Latest writes">
      <h4>Latest writes</h4>
      {latest.length === 0 && <p class="pane-note">The last steps wrote nothing.</p>}
      {latest.slice(0, LATEST_WRITES).map(({ name, address, new: value }) => (
        <div key={address} class="variable" data-row>
          <span class="variable-name">{name}</span>
          <span class="variable-values">
            <Cell seen={seen} name={name} location={{ address }} text={String(value)} />
          </span>
        </div>
      ))}
    </div>
  );
}
