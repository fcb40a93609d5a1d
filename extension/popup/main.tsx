import "../no-eval.ts";
import { render } from "preact";
import { App } from "./app.tsx";
import { ignoreRepeatedPresses } from "./gestures.ts";
import { surface } from "./surface.ts";
import { t } from "./text.ts";

document.documentElement.lang = t("language");
document.documentElement.dataset.surface = surface;
ignoreRepeatedPresses();
render(<App />, document.body);
