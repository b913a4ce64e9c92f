// Tests the rules that the pages reimplement, on the same cases that test the program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as rules from "../../crates/mbi-report/assets/js/event.js";
import { findFaults, parseEvent } from "../../crates/mbi-report/assets/js/event-check.js";
import { sentenceOn } from "../../crates/mbi-report/assets/js/sentence.js";

/** @param {string} name */
function casesOf(name) {
  const file = new URL(`../../crates/chess960-balance/tests/cases/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"));
}

const events = casesOf("events");

for (const { name, steps, standing, corrections } of events.stories) {
  test(name, async () => {
    let event = events.event;
    for (const step of steps) {
      const applyStep = async () => {
        if ("draw" in step) return rules.drawRound(event, { ...step, seed: step.draw });
        if ("void" in step) return rules.voidRound(event, step.void, step.reason);
        return rules.extendEvent(event, step.extend);
      };
      if (step.refused) await assert.rejects(applyStep, RegExp(step.refused));
      else event = await applyStep();
      assert.deepEqual(await findFaults(event), []);
    }
    const starts = rules.validDraws(event).map((draw) => draw.start);
    assert.deepEqual([starts, rules.correctionsOf(event)], [standing, corrections]);
  });
}

test("each check finds the faults of its case", async () => {
  for (const { change, faults } of events.checks) {
    const event = parseEvent(JSON.stringify({ ...events.event, ...change }));
    assert.deepEqual(await findFaults(event), faults);
  }
});

test("a pair's sentence is that of its case", () => {
  for (const { search, estimate, sentence } of casesOf("sentences")) {
    const [name = ""] = /(SP |\d+\/)\d+ \(.*\)/.exec(sentence) ?? [];
    const [engine, nodes, cp] = search ?? [];
    assert.equal(sentenceOn(name, search && { engine, nodes, cp }, estimate), sentence);
  }
});
