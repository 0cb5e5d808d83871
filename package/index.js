// The module's bytes are bundled into this file, so Node and every bundler load it with no setting and no request.

import { initSync } from "../pkg/revtrust.js";
import module from "../pkg/revtrust_bg.wasm";

initSync({ module });

export { analyze, defaultOptions } from "../pkg/revtrust.js";
