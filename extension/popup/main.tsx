import "../no-eval.ts";
import { render } from "preact";
import { App } from "./app.tsx";
import { surface } from "./surface.ts";
import { t } from "./text.ts";

document.documentElement.lang = t("language");
document.documentElement.dataset.surface = surface;
render(<App />, document.body);
