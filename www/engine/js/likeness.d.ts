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

// ---- Maps

// ---- Comparing

// ---- Structure
