import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

/** A component whose code is fetched when it is first shown, which keeps the first load small. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  let loading: Promise<unknown> | undefined;

  return (props) => {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = Unavailable),
    );
    const Component = loaded.value;
    return Component ? <Component {...props} /> : null;
  };
}

const Unavailable: FunctionComponent = () => (
  <p role="alert">This part of the page did not load. Check the connection, and reload.</p>
);
