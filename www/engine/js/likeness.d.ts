/** Loads the WebAssembly. Await it before any other call. Awaiting it again frees the memory that calls took. */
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
  /** One line that says how `read` read it. */
  summary?: string;
  /** The name of its group, if it is one of several raters of the same items. */
  group?: string;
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

export type ReadOptions = {
  /** Overrules what the tables are taken for. */
  kind?: "patterns" | "similarity" | "dissimilarity";
  /** The top of the similarity scale. */
  top?: number;
  /** The items are in columns. */
  transpose?: boolean;
  /** Overrules how the tables are taken to be laid out. */
  layout?: "matrix" | "condensed" | "patterns" | "pairs" | "survey" | "triplets" | "sort" | "labels";
  /** The decimal mark, where a number such as 1,234 leaves it open. */
  decimal?: "point" | "comma";
};

/** A dataset for each rater, layer, sheet or variable. A side file of labels joins its matrix. */
export function read(files: { name: string; bytes: Uint8Array }[], options?: ReadOptions): Promise<Dataset[]>;

// ---- RDMs

/** `values` is the upper triangle row by row, as SciPy's `pdist` gives it. NaN is a missing pair. */
export type Rdm = { name?: string; labels: string[]; values: Float64Array };

/** Wherever an RDM is asked for, a dataset stands for `rdm(dataset)`. */
export type RdmLike = Rdm | Dataset;

export type Measure =
  | "correlation"
  | "euclidean"
  | "cosine"
  | "sqeuclidean"
  | "seuclidean"
  | "cityblock"
  | "angle"
  | "chord"
  | "spearman"
  | "mahalanobis"
  | "crossnobis";

export type NoiseCovariance = "identity" | "diagonal" | "shrinkage" | "full";

export type RdmOptions = {
  /** For activations. Default "correlation". */
  measure?: Measure;
  /** For "mahalanobis" and "crossnobis". Default "shrinkage". */
  noise?: NoiseCovariance;
  /** Drops the channels that are 0 for every item. Default false. */
  dropSilent?: boolean;
  /** Subtracts each item's mean before "cosine", "angle" or "chord", which then follow the correlation. */
  centre?: boolean;
  /** For similarities: top − s (the default), −ln(s / top) or √(2(1 − s / top)). */
  conversion?: "subtract" | "log" | "chord";
};

export function rdm(
  dataset: Dataset,
  options?: RdmOptions,
): Rdm & { /** What had to be left out. */ notes: string[] };

/** The plain mean of each pair, matched by label, over all the items that any of them has. */
export function average(rdms: RdmLike[]): Rdm;

export type NoiseOptions = {
  /** Default 100. */
  items?: number;
  /** Default 20. */
  channels?: number;
  /** Default 2. */
  runs?: number;
  /** Of the noise in neighbouring channels. Default 0. */
  correlation?: number;
  /** Estimates the noise covariance from the runs, in place of using the true one. */
  estimate?: NoiseCovariance;
  /** Gives every measure but crossnobis one run, in place of the mean of the runs. */
  oneRun?: boolean;
  measures?: Measure[];
  /** How often the experiment is repeated at each level. */
  draws?: number;
  seed?: number;
};

/** Adds simulated noise to known patterns. Each array has a value for each of the noise `levels`. */
export function simulateNoise(
  levels: ArrayLike<number>,
  options?: NoiseOptions,
): { measure: Measure; bias: Float64Array; biasError: Float64Array; correlation: Float64Array }[];

// ---- Maps

export type MdsOptions = {
  /** Default "metric". */
  model?: "metric" | "nonmetric" | "classical";
  /** 1 to 10. Default 2. */
  dims?: number;
  /** Default "keep". */
  ties?: "keep" | "split";
  /** Default "fast". */
  solver?: "fast" | "smacof" | "gradient";
  /** Coordinates, row-major, are used exactly as given. */
  start?: "classical" | "random" | number[] | Float64Array;
  /** With `start`, 1. Without, the classical start and some random ones. */
  starts?: number;
  seed?: number;
  /** Default 1000. */
  maxIterations?: number;
  /** The relative fall in raw stress below which a run stops. Default 1e-6. */
  tolerance?: number;
  /** Gradient descent's learning rate. Default 1 / (2n), at which it equals SMACOF. */
  rate?: number;
  /** With this δ, gradient descent takes central differences. */
  delta?: number;
};

export type MdsMap = {
  labels: string[];
  dims: number;
  /** Row-major. */
  points: Float64Array;
  /** Σ (target − distance)² */
  rawStress: number;
  /** √(raw / Σ distance²), as in scikit-learn. */
  stress1: number;
  /** √(raw / Σ target²), as in R's smacof. */
  stress1R: number;
  iterations: number;
  stop: "converged" | "limit" | "diverged";
  /** Under the classical model. */
  eigenvalues?: Float64Array;
  notes: string[];
};

export function mds(rdm: RdmLike, options?: MdsOptions): MdsMap;

export type ElbowOptions = MdsOptions & {
  /** Default 8. */
  maxDims?: number;
  /** How often the values are shuffled over the pairs, for the band. */
  shuffles?: number;
  /** With more items than this, the curve is that of a random sample of them. */
  maxItems?: number;
};

export type Elbow = {
  /** For 1 dimension, 2, and so on. */
  stress1: Float64Array;
  shuffled?: { low: Float64Array; high: Float64Array };
  /** The number of dimensions at the bend, if there is one. */
  elbow?: number;
  /** How many items were sampled, if not all were used. */
  sample?: number;
};

export function elbow(rdm: RdmLike, options?: ElbowOptions): Elbow;

/** Shepard's law: a − b·d, a·exp(−b·d) and a·exp(−b·d²), each fitted to the raw pairs. */
export function generalization(
  similarity: Dataset,
  distances: RdmLike,
): Record<"line" | "exponential" | "gaussian", { a: number; b: number; r2: number }>;

// ---- Comparing

export type Method =
  "spearman" | "pearson" | "kendall-a" | "kendall-b" | "rho-a" | "cosine" | "whitened-cosine";

export type CompareOptions = { /** Default "spearman". */ method?: Method };

/** Items are matched by label. `items` counts those that every RDM has, and `leftOut` names the others. */
export type Matched = { items: number; leftOut: string[]; notes: string[] };

export type Comparison = Matched & { value: number; pairs: number };

export function compare(a: RdmLike, b: RdmLike, options?: CompareOptions): Comparison;

/** One-sided. `histogram` is the null distribution, in equal bins from `low` to `high`. */
export function mantel(
  a: RdmLike,
  b: RdmLike,
  options?: CompareOptions & { /** Default 9999. */ permutations?: number; seed?: number },
): Comparison & { p: number; permutations: number; histogram: Interval & { counts: number[] } };

export type Interval = { low: number; high: number };

export type Ceiling = { lower: number; upper: number };

/** `corrected` is by the Spearman–Brown formula. */
export type SplitHalf = { value: number; corrected?: number; splits: number };

export function noiseCeiling(
  subjects: RdmLike[],
  options?: CompareOptions,
): Matched & Ceiling & { splitHalf?: SplitHalf };

export type BootstrapOptions = CompareOptions & {
  /** Default "both". */
  over?: "items" | "subjects" | "both";
  /** Default 2000. */
  draws?: number;
  seed?: number;
  /** For the number of tests. Default "holm". */
  correction?: "holm" | "bonferroni" | "fdr" | "none";
};

export type Bootstrap = Matched & {
  models: (Interval & {
    name: string;
    /** The mean of `subjects`. */
    value: number;
    subjects: Float64Array;
    /** Of the ceiling. */
    share?: number;
    pZero: number;
    pCeiling?: number;
  })[];
  ceiling?: Ceiling;
  splitHalf?: SplitHalf;
  /** Model `a` less model `b`, by index. */
  differences: (Interval & { a: number; b: number; p: number })[];
  /** What was resampled. */
  over: "items" | "subjects" | "both";
};

export function bootstrap(models: RdmLike[], subjects: RdmLike[], options?: BootstrapOptions): Bootstrap;

// ---- Structure

export type ClusterOptions = {
  /** Default "average". */ linkage?: "average" | "single" | "complete" | "ward" | "weighted";
};

export type Tree = {
  /** SciPy's linkage rows. */
  merges: [number, number, number, number][];
  order: number[];
  cophenetic: number;
};

export function cluster(rdm: RdmLike, options?: ClusterOptions): Tree;

/** Each item's cluster, numbered from 1. */
export function cut(tree: Tree, clusters: number | { height: number }): number[];

export function adjustedRand(a: (string | number)[], b: (string | number)[]): number;

export type ClusterTestOptions = ClusterOptions & {
  /** Default 2. */
  clusters?: number;
  /** Default 199. */
  draws?: number;
  seed?: number;
};

/** Resamples the items of one RDM, or the raters of several. `jaccard` and `sizes` have a value for each cluster. */
export function clusterStability(
  data: RdmLike | RdmLike[],
  options?: ClusterTestOptions,
): { jaccard: number[]; sizes: number[]; adjustedRand: number; draws: number };

/** The tree's separation against that of Gaussian clouds with no clusters. */
export function clusterTest(
  rdm: RdmLike,
  options?: ClusterTestOptions,
): {
  p: number;
  items: number;
  cuts: (Interval & { clusters: number; data: number; median: number; p: number })[];
};

export type AxiomCheck = {
  checked: number;
  violated: number;
  worst: { items: number[]; labels: string[]; values: number[]; excess: number }[];
};

export type Axioms = Record<
  "identity" | "minimality" | "symmetry" | "nonNegativity" | "distinctness" | "hubs",
  AxiomCheck
> & {
  /** Counts unordered triples. */
  triangle: AxiomCheck & { sampled: boolean };
};

export function axioms(data: RdmLike): Axioms;
