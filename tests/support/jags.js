// The paper's model (Zeng and others, 2006) in the BUGS language, run by JAGS. It shares no code with the product.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PRIORS = { admin: [190, 10], anonymous: [15, 10], blocked: [10, 190] };
const REGISTERED = [23, 10];

// t[1] stands before the page exists. It is multiplied by a size of zero, which reduces equation 4 to equation 2.
const MODEL = `model {
  t[1] <- 0
  for (i in 1:N) {
    a[i] ~ dbeta(alpha[i], beta[i])
    sound[i] <- t[i] * V[i] + a[i] * I[i] - min((1 - a[i]) * D[i], t[i] * V[i]) - max(a[i] * D[i] - (1 - t[i]) * V[i], 0)
    mu[i] <- max(1.0E-6, min(1 - 1.0E-6, sound[i] / (V[i] + I[i] - D[i])))
    t[i + 1] ~ dbeta(max(10, 10 * mu[i] / (1 - mu[i])), max(10, (10 - 10 * mu[i]) / mu[i]))
  }
}`;

/**
 * Writes the JAGS job for a report's revisions into a directory. After `jags job.cmd` has run there, the function that
 * this returns gives each version's mean trust.
 */
export function writeJagsJob(directory, revisions, draws) {
  // An empty version keeps the trust before it, so it is no node.
  const nodes = revisions.filter(({ size }) => size > 0);
  const column = (value) => `c(${nodes.map(value)})`;
  const prior = (revision) => PRIORS[revision.class] ?? REGISTERED;
  const data = {
    N: nodes.length,
    alpha: column((revision) => prior(revision)[0]),
    beta: column((revision) => prior(revision)[1]),
    V: column(({ size, inserted, deleted }) => size - inserted + deleted),
    I: column(({ inserted }) => inserted),
    D: column(({ deleted }) => deleted),
  };
  const files = {
    "model.bug": MODEL,
    "data.R": Object.entries(data)
      .map(([name, value]) => `${name} <- ${value}`)
      .join("\n"),
    "seed.R": '".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- 1',
    "job.cmd": `model in model.bug
      data in data.R
      compile
      parameters in seed.R
      initialize
      monitor t, type(mean)
      update ${draws}
      coda *
      exit`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), `${text}\n`);

  return () => {
    const rows = readFileSync(join(directory, "CODAtable1.txt"), "utf8").trim().split("\n");
    const means = rows.map((row) => Number(row.split(/\s+/)[1]));
    let node = 0;
    return revisions.map(({ size }) => means[size > 0 ? ++node : node]);
  };
}

/** The largest difference between a report's means and those from JAGS. */
export function largestGap(revisions, means) {
  return Math.max(...revisions.map(({ trust }, at) => Math.abs(trust.mean - means[at])));
}
