/** Loads the WebAssembly. Await it once, before any other call. */
export function init(): Promise<void>;

// ---- Reading

/** One rater, layer, sheet or variable. */
export type Dataset = {
  /** The file's name, then the variable, sheet or rater where there are several. */
  name: string;
  /** One per item; "1", "2", … where the file has none. */
  labels: string[];
  /** Text columns such as a category, by header, with one value per item. */
  groups: Record<string, string[]>;
  /** What was assumed or repaired. */
  notes: string[];
  /** What the file leaves open. The dataset holds the likelier reading. */
  questions: string[];
} & (
  | {
      kind: "patterns";
      channels: number;
      /** Row-major. */
      values: Float64Array;
      /** What each row measured, where items were measured repeatedly. */
      rows?: { item: number; run: string }[];
    }
  | { kind: "similarity"; top: number; /** n × n as given, NaN where missing. */ values: Float64Array }
  | { kind: "dissimilarity"; values: Float64Array }
);

// ---- RDMs

/** `values` is the upper triangle row by row, as SciPy's `pdist` gives it. NaN is a missing pair. */
export type Rdm = { name?: string; labels: string[]; values: Float64Array };

/** As SciPy's `pdist`, where it has the measure. `angle` is in radians; `crossnobis` is rsatoolbox's. */
export type Measure =
  | "correlation"
  | "spearman"
  | "cosine"
  | "angle"
  | "chord"
  | "euclidean"
  | "sqeuclidean"
  | "seuclidean"
  | "cityblock"
  | "mahalanobis"
  | "crossnobis";

export type RdmOptions = {
  /** For activations. The default is "correlation". */
  measure?: Measure;
  /** The noise covariance of "mahalanobis" and "crossnobis". The default is "shrinkage". */
  noise?: "identity" | "diagonal" | "shrinkage" | "full";
  /** Drops the channels that are 0 for every item. The default is to keep them. */
  dropSilent?: boolean;
  /** For similarities: top − s (the default), −ln(s / top) or √(2(1 − s / top)). */
  conversion?: "subtract" | "log" | "chord";
};

/**
 * Ratings have both directions averaged; activations have their repeats averaged. `notes` says how many channels
 * were left out for missing values. Wherever an Rdm is asked for, a Dataset stands for `rdm(dataset)`.
 */
export function rdm(dataset: Dataset, options?: RdmOptions): Rdm & { notes: string[] };

/** The plain mean of each pair, matched by label, over the union of the items. Missing pairs are skipped. */
export function average(rdms: (Rdm | Dataset)[]): Rdm;

export type NoiseOptions = {
  /** 100 */
  items?: number;
  /** 20 */
  channels?: number;
  /** 2 */
  runs?: number;
  /** Of the noise in neighbouring channels, from 0 (the default) to 0.99. */
  correlation?: number;
  /** Estimates the noise covariance from the same runs. The default is to use the true one. */
  estimate?: RdmOptions["noise"];
  /** Gives every measure but crossnobis one run, in place of the mean of the runs. */
  oneRun?: boolean;
  /** Euclidean, correlation, Mahalanobis and crossnobis. */
  measures?: Measure[];
  /** How many experiments to average at each level: 30. */
  draws?: number;
  seed?: number;
};

/**
 * Adds noise to known patterns. A level is the noise's standard deviation over the true responses'. At each level,
 * `bias` is mean estimate / mean truth − 1, and `correlation` is Pearson's r between the two over the pairs.
 */
export function simulateNoise(
  levels: ArrayLike<number>,
  options?: NoiseOptions,
): { measure: Measure; bias: Float64Array; biasError: Float64Array; correlation: Float64Array }[];

// ---- Maps

export type MdsOptions = {
  /** "metric" by default. */
  model?: "metric" | "nonmetric" | "classical";
  /** From 1 to 10; 2 by default. */
  dims?: number;
  /** Whether equal dissimilarities share one non-metric target ("keep", the default) or may differ. */
  ties?: "keep" | "split";
  /** "fast" (L-BFGS) by default. */
  solver?: "fast" | "smacof" | "gradient";
  /** The first start. Coordinates are row-major, and are used exactly as given. */
  start?: "classical" | "random" | number[] | Float64Array;
  /** With `start` given, 1 by default; without, the classical start and some random ones. */
  starts?: number;
  seed?: number;
  /** 1,000 by default. */
  maxIterations?: number;
  /** A run stops when an iteration lowers raw stress by less than this share of it; 1e-6 by default. */
  tolerance?: number;
  /** Gradient descent's learning rate; 1/(2n) by default. */
  rate?: number;
  /** With this δ, gradient descent takes its slopes by central differences. */
  delta?: number;
};

export type MdsMap = {
  labels: string[];
  dims: number;
  /** Row-major. */
  points: Float64Array;
  /** Σ (target − distance)² */
  rawStress: number;
  /** √(raw stress / Σ distance²), as in scikit-learn. */
  stress1: number;
  /** √(raw stress / Σ target²), as in R's smacof. */
  stress1R: number;
  iterations: number;
  stop: "converged" | "limit" | "diverged";
  /** Under the classical model, the eigenvalue of each axis. */
  eigenvalues?: Float64Array;
  /** What a reader of this map should know. */
  notes: string[];
};

/** The best map of all the starts. */
export function mds(rdm: Rdm | Dataset, options?: MdsOptions): MdsMap;

/** Stress-1 in 1 to `maxDims` dimensions (8 by default, and fewer than the items). */
export function elbow(
  rdm: Rdm | Dataset,
  options?: MdsOptions & {
    maxDims?: number;
    shuffles?: number;
    /** With more items, a random sample of this many is used. */
    maxItems?: number;
  },
): {
  stress1: Float64Array;
  /** The range of Stress-1 with the same values shuffled over the pairs. Absent with `shuffles: 0`. */
  shuffled?: { low: Float64Array; high: Float64Array };
  /** The dimension after which little is gained. Absent where there is none. */
  elbow?: number;
  /** How many items were used, if not all. */
  sample?: number;
};

/** Shepard's law: a − b·d, a·exp(−b·d) and a·exp(−b·d²), each fitted to the raw pairs. */
export function generalization(
  similarity: Dataset,
  distances: Rdm | Dataset,
): Record<"line" | "exponential" | "gaussian", { a: number; b: number; r2: number }>;

// ---- Comparing

export type Method =
  "spearman" | "pearson" | "kendall-a" | "kendall-b" | "rho-a" | "cosine" | "whitened-cosine";

/** Items are matched by label, and only those that every RDM has are compared. */
export type Matched = { items: number; leftOut: string[]; /** The same in sentences. */ notes: string[] };
export type Comparison = Matched & { value: number; /** How many pairs both RDMs have. */ pairs: number };
export type Ceiling = { lower: number; upper: number };
/** The mean agreement of two halves of the subjects. `corrected` is Spearman–Brown's 2r / (1 + r). */
export type SplitHalf = { value: number; corrected?: number; splits: number };
export type Over = "items" | "subjects" | "both";

/** Compares two upper triangles, by Spearman unless told otherwise. */
export function compare(a: Rdm | Dataset, b: Rdm | Dataset, options?: { method?: Method }): Comparison;

/** Shuffles the items of `b`, 9,999 times unless told otherwise. `p` is one-sided. */
export function mantel(
  a: Rdm | Dataset,
  b: Rdm | Dataset,
  options?: { method?: Method; permutations?: number; seed?: number },
): Comparison & {
  p: number;
  permutations: number;
  /** The shuffled values, in bins of equal width. */
  histogram: { low: number; high: number; counts: number[] };
};

/** How well each subject agrees with the pool of the others (`lower`) and of all (`upper`). */
export function noiseCeiling(
  subjects: (Rdm | Dataset)[],
  options?: { method?: Method },
): Ceiling & Matched & { splitHalf?: SplitHalf };

/** Each model's mean agreement with the subjects, with 95% intervals and corrected p-values. */
export function bootstrap(
  models: (Rdm | Dataset)[],
  subjects: (Rdm | Dataset)[],
  options?: {
    method?: Method;
    /** "both" by default, which with one subject is "items". */
    over?: Over;
    /** 2,000 by default. */
    draws?: number;
    seed?: number;
    /** "holm" by default. */
    correction?: "holm" | "bonferroni" | "fdr" | "none";
  },
): Matched & {
  models: {
    name: string;
    value: number;
    low: number;
    high: number;
    /** The agreement with each subject. */
    subjects: Float64Array;
    /** `value` over the lower ceiling. */
    share?: number;
    /** One-sided: above zero. */
    pZero: number;
    /** One-sided: below the lower ceiling. */
    pCeiling?: number;
  }[];
  /** Model `a` less model `b`, for each two. `p` is two-sided. */
  differences: { a: number; b: number; low: number; high: number; p: number }[];
  ceiling?: Ceiling;
  splitHalf?: SplitHalf;
  /** What was resampled. */
  over: Over;
};

// ---- Structure
