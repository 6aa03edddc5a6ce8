// The answers of the HTTP API, as far as the pages read them. /api/openapi.json describes them in full.

type Child = Node | string | null | false | Child[];
type Page = (main: HTMLElement, signal: AbortSignal, argument: string) => Promise<void>;

interface Share {
  value: number;
  interval: [number, number];
}

interface CorpusStatus {
  phase: "none" | "reading" | "ready" | "failed";
  name: string;
  documents: number;
  rejected: number;
  problem: string | null;
}

interface Corpora {
  corpus: CorpusStatus;
  shelf: string;
  available: string[];
}

interface Standing {
  learnt: number;
  held_out: number;
  accuracy: Share | null;
  length: Share | null;
  advice: string;
}

interface Agreement {
  first: string;
  second: string;
  pairs: number;
  share: number;
  kappa: number | null;
}

interface Turn {
  pair: { id: string; A: string; B: string } | null;
  corpus: CorpusStatus;
  answered: number;
  pairs: number;
  standing: Standing;
  agreement: Agreement[];
}

interface CriterionRow {
  name: string;
  description: string;
  measured: boolean;
  enabled: boolean;
  switched: boolean | null;
  note: string;
  accuracy: Share;
  coverage: number;
  weight: number;
  chart: string;
}

interface Criteria {
  criteria: CriterionRow[];
  standing: Standing;
  fit: number;
  untried: number;
  activity: { step: string | null; done: number; total: number; error: string | null };
}

interface Mistake {
  A: string;
  B: string;
  answer: "A" | "B";
  reason: string;
}

interface Dossier {
  history: { when: string; wording: string | null; accuracy: number; coverage: number }[];
  wrong: number;
  mistakes: Mistake[];
}

interface RunStatus {
  id: number;
  started: string;
  corpus: string;
  pairs: number;
  keep: number;
  temperature: number;
  fast: boolean;
  state: "running" | "done" | "failed" | "stopped";
  stages: { name: string; done: boolean }[];
  log: string[];
  folder: string;
  result: {
    documents: number;
    kept: number;
    accuracy: { pairs: number; accuracy: Share; length: Share } | null;
    warnings: string[];
  } | null;
}

interface Preview {
  rows: number;
  keep: number;
  cut: number;
  all: { documents: number; kept: number; tokens: number; kept_tokens: number };
  histogram: { low: number; high: number }[];
  html: { histogram: string; sources: string; lengths: string };
}

interface ShownDocument {
  id: string;
  source: string;
  z: number;
  percentile: number;
  characters: number;
  excerpt: string;
}

interface Explanation {
  score: { z: number; percentile: number; tokens: number; total_tokens: number; truncated: boolean };
  reasons: { criterion: string; meaning: string; effect: number }[];
}

interface Critique {
  score: number;
  critique: string;
}

interface Live {
  model: string | null;
  model_id: string | null;
  rate: number;
  lag: number;
  mean_z: number | null;
  drifting: boolean;
  rejection_counts: Record<string, number>;
  rejections: {
    reason: string;
    topic: string;
    partition: number;
    offset: number;
    id: string | null;
    excerpt: string;
  }[];
  charts: string[];
}
