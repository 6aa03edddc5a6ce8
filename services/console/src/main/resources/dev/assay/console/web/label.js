import { ApiError, get, post, repeat } from "./api.js";
import { Alert, el, figure, fill, link, muted, note, quote, table, warning } from "./dom.js";
import { count, percent } from "./format.js";
import { accuracyFigures } from "./standing.js";

const ACTIONS = [
  { action: "A", label: "A is better", keys: ["a", "ArrowLeft"] },
  { action: "B", label: "B is better", keys: ["b", "ArrowRight"] },
  { action: "tie", label: "Tie", keys: ["t"] },
  { action: "skip", label: "Skip", keys: ["s"] },
  { action: "undo", label: "Undo", keys: ["u"] },
];

/** Each browser starts with a name of its own, so that two people never answer as one. */
function labeller() {
  const name = localStorage.getItem("labeller") || `labeller-${Math.random().toString(36).slice(2, 6)}`;
  localStorage.setItem("labeller", name);
  return name;
}

/** @type {Page} */
export async function label(main, signal) {
  const alert = new Alert();
  const stage = el("div");
  const progress = el("div");
  const corpora = el("div");
  const name = el("input", { type: "text", maxlength: "40", size: "14", value: labeller() });
  /** @type {Turn} */
  let turn = await get("labels/next", { labeller: labeller() });
  let busy = false;

  /**
   * A key that is pressed while an answer is being saved was meant for a pair that is not yet shown, and is dropped.
   * @param {() => Promise<Turn>} request
   */
  async function advance(request) {
    if (!busy) {
      busy = true;
      await alert.attempt(async () => show(await request()));
      busy = false;
    }
  }

  const refresh = () => advance(() => get("labels/next", { labeller: labeller() }));

  /** @param {string} action */
  async function act(action) {
    const pair = turn.pair?.id;
    if (action === "undo") {
      await advance(() => post("labels/undo", { labeller: labeller() }));
    } else if (pair) {
      await advance(() => post("labels", { labeller: labeller(), pair, answer: action }).catch(replaceWithdrawn));
    }
  }

  /**
   * @param {unknown} error
   * @returns {Promise<never>}
   */
  async function replaceWithdrawn(error) {
    if (error instanceof ApiError && error.status === 404) {
      show(await get("labels/next", { labeller: labeller() }));
      throw new ApiError("The corpus has changed, so that answer was not saved. Here is a new pair.", 404);
    }
    throw error;
  }

  /** @param {Turn} next */
  function show(next) {
    turn = next;
    if (!next.pair || stage.dataset.pair !== next.pair.id) {
      fill(stage, next.pair ? sides(next.pair) : idle(next.corpus));
    }
    stage.dataset.pair = next.pair?.id ?? "";
    controls.classList.toggle("absent", !next.pair && next.answered === 0);
    fill(progress, standing(next));
  }

  async function listCorpora() {
    fill(
      corpora,
      chooser(await get("corpus"), alert, () => refresh().then(listCorpora)),
    );
  }

  const controls = el(
    "div",
    { class: "bar centre" },
    ACTIONS.map(({ action, label, keys }) => {
      const button = el(
        "button",
        { type: "button", class: action.length === 1 ? "primary" : "", "aria-keyshortcuts": keys.join(" ") },
        label,
        el("kbd", {}, keys[0].toUpperCase()),
      );
      button.addEventListener("click", () => act(action));
      return button;
    }),
  );
  name.addEventListener("change", () => {
    localStorage.setItem("labeller", name.value.trim());
    name.value = labeller();
    name.blur();
    refresh();
  });
  addEventListener(
    "keydown",
    (event) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const chosen = ACTIONS.find(({ keys }) => keys.includes(key));
      const typing = event.target instanceof HTMLInputElement;
      if (chosen && !typing && !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        act(chosen.action);
      }
    },
    { signal },
  );
  await listCorpora();
  show(turn);
  const heading = el(
    "div",
    { class: "bar top" },
    el("h1", {}, "Which text is better?"),
    el("label", {}, "Labelling as", name),
  );
  fill(main, heading, stage, controls, alert.element, progress, corpora);
  repeat(500, signal, async () => !turn.pair && turn.corpus.phase === "reading" && refresh());
}

/** @param {NonNullable<Turn["pair"]>} pair */
function sides(pair) {
  return el(
    "div",
    { class: "pair large" },
    /** @type {const} */ (["A", "B"]).map((side) =>
      el("article", { class: "card" }, el("h2", {}, side), quote(pair[side])),
    ),
  );
}

/** @param {CorpusStatus} corpus */
function idle({ phase, name, documents, problem }) {
  switch (phase) {
    case "none":
      return note(
        "There is no corpus yet. Choose one below, or start with ",
        el("code", {}, "assay label --corpus FILE"),
        ".",
      );
    case "reading":
      return note(`Reading ${name}: ${count(documents, "document")} so far. The first pair will show by itself.`);
    case "failed":
      return warning(`The corpus cannot be used. ${problem}`);
    default:
      return note("You have seen every pair on offer. ", link("#runs", "Start a run"), ", or choose a larger corpus.");
  }
}

/** @param {Turn} turn */
function standing({ pairs, answered, standing, agreement }) {
  const rows = agreement.map((two) => [
    `${two.first} and ${two.second}`,
    count(two.pairs),
    percent(two.share),
    two.kappa?.toFixed(2) ?? "–",
  ]);
  return [
    el(
      "div",
      { class: "figures" },
      figure("Labelled pairs", count(pairs), `you gave ${count(answered, "answer")}`),
      accuracyFigures(standing),
    ),
    note(
      standing.advice,
      pairs > 0 && [
        " See the ",
        link("#criteria", "criteria"),
        ", or save ",
        link("api/pairs.json", "pairs.json"),
        ".",
      ],
    ),
    rows.length > 0 && [
      el("h2", {}, "Agreement"),
      table("Agreement", ["People", "#Pairs in common", "#Same answer", "#Cohen's kappa"], rows),
    ],
  ];
}

/**
 * @param {Corpora} corpora
 * @param {Alert} alert
 * @param {() => Promise<void>} chosen
 */
function chooser({ corpus, shelf, available }, alert, chosen) {
  const size =
    corpus.phase === "ready" ? `: ${count(corpus.documents, "document")}, ${count(corpus.rejected)} unusable` : "";
  return [
    el("h2", {}, "Corpus"),
    corpus.name && el("p", {}, el("code", {}, corpus.name), size),
    corpus.phase === "ready" && corpus.problem && warning(corpus.problem),
    available.length > 0
      ? el(
          "div",
          { class: "bar" },
          available.map((name) => alert.button(`Label ${name}`, () => post("corpus", { name }).then(chosen))),
        )
      : muted("To choose from other corpora, copy their files or folders into ", el("code", {}, shelf), " and reload."),
  ];
}
