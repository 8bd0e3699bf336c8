/** A package that Navlog records. */
export interface Library {
  name: string;
  /** The first supported version and the first that is not, as `[major, minor]`. */
  versions: { from: Version; below: Version };
  /** Packages that bring it in, and under which alone it may be installed. */
  via?: string[];
  modules: HookedModule[];
  /** What still holds for a version that cannot be hooked. It ends the warning. */
  otherwise: string;
  /** For a version outside the range: gets what each of its modules exports, and why it is not supported. */
  refuse?(exports: unknown, problem: string): void;
}

export type Version = [major: number, minor: number];

export interface HookedModule {
  /** Its ESM and CommonJS files, relative to the package. */
  files: string[];
  /** Patches what the module exports. Throws if that is not as expected. */
  hook(exports: unknown): void;
}
