import { get, post } from "./api.js";
import { Alert, drawing, el, field, figure, fill, link, muted, note, quote } from "./dom.js";
import { count, percent, signed, time } from "./format.js";
import { textBench } from "./text.js";

/** @type {Page} */
export async function explore(main, _signal, wanted) {
  /** @type {{runs: RunStatus[]}} */
  const { runs } = await get("runs");
  const done = runs.filter((run) => run.state === "done");
  const run = done.find((one) => String(one.id) === wanted) ?? done.at(0);
  if (!run) {
    fill(
      main,
      el("h1", {}, "Explore"),
      note(
        "No run has finished yet. ",
        link("#runs", "Start one"),
        " to see its scores here. If a model is published, you can try it below.",
      ),
      textBench(null),
    );
    return;
  }
  const picker = el(
    "select",
    {},
    done.map((one) => el("option", { value: String(one.id) }, `${one.id} · ${time(one.started)}`)),
  );
  picker.value = String(run.id);
  picker.addEventListener("change", () => location.assign(`#explore/${picker.value}`));
  const alert = new Alert();
  const documents = documentBrowser(run, alert);
  fill(
    main,
    el(
      "div",
      { class: "bar top" },
      el("h1", {}, "Explore"),
      link(`api/runs/${run.id}/files/report.html`, "Report"),
      el("label", {}, "Run", picker),
    ),
    el("div", { class: "pinned" }, alert.element),
    await selection(run, alert, documents),
    textBench(run.id),
  );
}

/**
 * While a request is on its way, only the newest further wish is kept, so a drag never builds up a queue.
 * @template T
 * @param {Alert} alert
 * @param {(wish: T) => Promise<void>} task
 * @returns {(wish: T) => Promise<void>}
 */
function newest(alert, task) {
  /** @type {T[]} */
  let waiting = [];
  let busy = false;
  return async (wish) => {
    waiting = [wish];
    if (!busy) {
      busy = true;
      for (const next of drain()) {
        await alert.attempt(() => task(next));
      }
      busy = false;
    }
  };

  function* drain() {
    while (waiting.length > 0) {
      yield* waiting.splice(0);
    }
  }
}

/**
 * The histogram with its cut, and what that takes.
 * @param {RunStatus} run
 * @param {Alert} alert
 * @param {ReturnType<typeof documentBrowser>} documents
 */
async function selection(run, alert, documents) {
  const chart = el("div", { class: "movable" });
  const figures = el("div", { class: "figures" });
  const tables = el("div");
  const keep = el("input", { type: "range", min: "1", max: "100" });
  const temperature = el("input", { type: "range", min: "0", max: String(Math.max(4, run.temperature)), step: "0.05" });
  temperature.value = String(run.temperature);
  /** @type {Preview} */
  let shown = await get(`runs/${run.id}/selection`, { keep: run.keep, temperature: run.temperature });

  function show() {
    const { all, html, cut, rows } = shown;
    keep.value = String(shown.keep * 100);
    fill(chart, drawing(html.histogram));
    fill(
      figures,
      figure(
        "Kept",
        percent(all.kept / all.documents),
        `${count(all.kept)} of ${count(all.documents)}, with ${percent(all.kept_tokens / all.tokens)} of the tokens`,
      ),
      figure("Cut", signed(cut), temperature.valueAsNumber > 0 ? "blurred by the draw" : "the lowest z kept"),
      figure("Temperature", temperature.value, temperature.valueAsNumber > 0 ? "a weighted draw" : "simply the best"),
    );
    fill(
      tables,
      el("h2", {}, "What it takes, by source and length"),
      rows > all.documents &&
        muted(`Counts are of an even sample of ${count(all.documents)} of the ${count(rows)} documents.`),
      drawing(html.sources),
      drawing(html.lengths),
    );
    return documents.around(cut, shown.histogram);
  }

  const move = newest(alert, async (/** @type {{keep: number} | {cut: number}} */ wish) => {
    shown = await get(`runs/${run.id}/selection`, { ...wish, temperature: temperature.value });
    await show();
  });

  /** @param {PointerEvent} event */
  function drag(event) {
    const area = chart.querySelector("rect.area");
    if (event.buttons === 1 && area instanceof SVGElement) {
      chart.setPointerCapture(event.pointerId);
      const { left, width } = area.getBoundingClientRect();
      const [low, high] = [Number(area.dataset.low), Number(area.dataset.high)];
      move({ cut: low + ((event.clientX - left) / width) * (high - low) });
    }
  }

  async function select() {
    await post(`runs/${run.id}/start`, { keep: shown.keep, temperature: temperature.valueAsNumber });
    location.assign("#runs");
  }

  chart.addEventListener("pointerdown", drag);
  chart.addEventListener("pointermove", drag);
  keep.addEventListener("input", () => move({ keep: keep.valueAsNumber / 100 }));
  temperature.addEventListener("input", () => move({ keep: shown.keep }));
  await show();
  const controls = el(
    "div",
    { class: "card" },
    field("Share to keep (or drag the cut)", keep),
    field("Temperature (higher keeps more variety)", temperature),
    el("div", { class: "bar" }, alert.button("Select with these settings", select, { class: "primary" })),
  );
  return [el("div", { class: "columns" }, chart, el("div", {}, figures, controls)), documents.element, tables];
}

/**
 * The documents at any score. It follows the cut, and has a slider of its own.
 * @param {RunStatus} run
 * @param {Alert} alert
 */
function documentBrowser(run, alert) {
  const heading = el("h2");
  const score = el("input", { type: "range", step: "0.01" });
  const cards = el("div", { class: "cards" });
  const load = newest(alert, async (/** @type {number} */ z) => {
    /** @type {{documents: ShownDocument[]}} */
    const { documents } = await get(`runs/${run.id}/documents`, { z });
    fill(heading, `Documents around z ${signed(z)}`);
    fill(cards, documents.map(card));
  });
  score.addEventListener("input", () => load(score.valueAsNumber));
  return {
    element: el(
      "section",
      {},
      el("div", { class: "bar section" }, heading, el("label", { class: "slider" }, "Score", score)),
      cards,
    ),
    /**
     * @param {number} z
     * @param {Preview["histogram"]} bins
     */
    around(z, bins) {
      score.min = String(bins[0].low);
      score.max = String(bins[bins.length - 1].high);
      score.value = String(z);
      return load(z);
    },
  };
}

/** @param {ShownDocument} document */
function card({ id, source, z, percentile, characters, excerpt }) {
  return el(
    "article",
    { class: "card" },
    el("p", {}, el("b", {}, `z ${signed(z)}`), ` · percentile ${Math.round(percentile)}`),
    el("p", { class: "muted small", title: id }, `${source} · ${count(characters, "character")}`),
    quote(excerpt),
  );
}
