import "./shell/theme.css";
import "./shell/controls.css";
import "./shell/layout.css";

import pages from "all-pages";
import { render } from "preact";
import { listen } from "./shell/events";
import { Frame } from "./shell/frame";

listen();
render(<Frame pages={pages} />, document.body);
