import { tracer } from "../../api/trials.js";
import type { Core } from "../../wasm/load.js";
import { SearchDriver } from "../../wasm/search.js";
import type { Values } from "../figure/attributes.js";
import type { Evaluate } from "../figure/objective.js";

/** A trial on the author's own function. Unlike `minimize`, it can pause after any call. */
export function functionTrial(core: Core, objective: Evaluate, options: Values) {
  const driver = new SearchDriver(core, core.createSearch(core.scatterStart(options)));
  driver.search.evaluateStartFirst();
  const { note, conclude } = tracer(options);
  let asked = driver.advance(0);
  let told = 0;
  return {
    advance() {
      const value = note(objective(driver.point(told)));
      driver.setValue(told++, value);
      if (told === asked || value <= driver.target) [asked, told] = [driver.advance(told), 0];
      return asked > 0 ? undefined : conclude(driver.search.result());
    },
    dispose: () => driver.dispose(),
  };
}
