import { render } from "preact";
import { App } from "./App";
import { followAddress } from "./open/address";

render(<App />, document.body);
void followAddress();
