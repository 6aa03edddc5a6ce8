import { get, post, repeat } from "./api.js";
import { Alert, el, fill, link, muted, note, warning } from "./dom.js";
import { count, percent, range, time } from "./format.js";

/** @type {Page} */
export async function runs(main, signal) {
  const alert = new Alert();
  const following = new Alert();
  const published = el("div", { role: "status" });
  const list = el("div");
  let shown = "";

  async function refresh() {
    /** @type {{runs: RunStatus[]}} */
    const { runs } = await get("runs");
    if (JSON.stringify(runs) !== shown) {
      shown = JSON.stringify(runs);
      fill(
        list,
        runs.length > 0
          ? runs.map(card)
          : note("There is no run yet. ", link("#label", "Label about 30 pairs"), ", then start one here."),
      );
    }
  }

  /** @param {RunStatus} run */
  async function publish(run) {
    await post(`runs/${run.id}/publish`);
    fill(
      published,
      note(`The stream now scores with the model of run ${run.id}. Watch it on `, link("#live", "Live"), "."),
    );
  }

  /** @param {RunStatus} run */
  function actions(run) {
    const id = `action-${run.id}`;
    const files = `api/runs/${run.id}/files`;
    switch (run.state) {
      case "running":
        return alert.button("Stop", () => post(`runs/${run.id}/stop`).then(refresh), { id });
      case "done":
        return [
          link(`#explore/${run.id}`, "Explore"),
          link(`${files}/report.html`, "Report"),
          link(`${files}/selected.jsonl`, "selected.jsonl"),
          alert.button("Publish its model", () => publish(run), { id }),
        ];
      default:
        return alert.button("Go on", () => post(`runs/${run.id}/start`, { budget: calls() }).then(refresh), { id });
    }
  }

  /** @param {RunStatus} run */
  function card(run) {
    const tone = run.state === "failed" || run.state === "stopped" ? "tag warn" : "tag";
    const facts = [
      time(run.started),
      count(run.pairs, "pair"),
      `keep ${percent(run.keep)}`,
      `temperature ${run.temperature}`,
      run.fast ? "fast scorer" : "transformer",
      run.corpus,
    ];
    return el(
      "article",
      { class: "card run" },
      el(
        "div",
        { class: "bar top" },
        el("h2", {}, `Run ${run.id}`, el("span", { class: tone }, run.state)),
        actions(run),
      ),
      el("p", { class: "muted small" }, facts.join(" · ")),
      stages(run),
      outcome(run),
    );
  }

  const keep = el("input", { type: "number", min: "0.001", max: "100", step: "any", value: "20", required: "" });
  const temperature = el("input", { type: "number", min: "0", step: "any", value: "0", required: "" });
  const fast = el("input", { type: "checkbox" });
  const budget = el("input", { type: "number", min: "0", step: "1" });
  const calls = () => (budget.value ? budget.valueAsNumber : null);
  const start = () =>
    post("runs", {
      keep: Number((keep.valueAsNumber / 100).toPrecision(12)),
      temperature: temperature.valueAsNumber,
      fast: fast.checked,
      budget: calls(),
    }).then(refresh);
  await refresh();
  fill(
    main,
    el("h1", {}, "Runs"),
    muted(
      "A run lets your ",
      link("#criteria", "criteria"),
      " label many pairs, trains a scorer on them, scores the corpus and selects from it.",
    ),
    el(
      "form",
      { class: "card form bar" },
      el("label", {}, "Keep", keep, "%"),
      el("label", {}, "Temperature", temperature),
      el("label", {}, "LLM budget", budget, "calls"),
      el("label", {}, fast, "Fast scorer, without a transformer"),
      alert.button("Start a run", start, { type: "submit", class: "primary last" }),
    ),
    el("div", { class: "pinned" }, alert.element, following.element, published),
    list,
  );
  repeat(1000, signal, () => following.attempt(refresh));
}

/** @param {RunStatus} run */
function stages({ stages, state }) {
  const current = state === "done" ? -1 : stages.findIndex((stage) => !stage.done);
  const items = stages.map(({ name, done }, i) =>
    el("li", i === current ? { "aria-current": "step" } : { class: done ? "done" : "" }, done ? `✓ ${name}` : name),
  );
  return el("ol", { class: "stages", "aria-label": "Stages" }, items);
}

/** @param {RunStatus} run */
function outcome({ state, result, log, folder }) {
  if (!result) {
    return [
      state === "failed" &&
        warning("The run failed, for the reason below. Mend it and go on: finished stages are kept."),
      el("div", { class: "log" }, log.join("\n") || (state === "running" ? "Starting…" : "")),
    ];
  }
  const test = result.accuracy;
  return [
    el(
      "p",
      {},
      el("b", {}, `Kept ${count(result.kept)} of ${count(result.documents, "document")}. `),
      test &&
        `Right on ${percent(test.accuracy.value)} of ${count(test.pairs, "unseen pair")} (${range(test.accuracy)}); the longer text wins ${percent(test.length.value)}.`,
    ),
    ...result.warnings.map((sentence) => warning(sentence)),
    el("p", { class: "muted small" }, "Its files are in ", el("code", {}, folder), "."),
  ];
}
