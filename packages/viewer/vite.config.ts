import { defaultClientConditions, defineConfig, type UserConfig } from 'vite';

// The first releases with light-dark(), on which the colour tokens rest.
const target = ['chrome123', 'firefox120', 'safari17.5'];

/** Style sheets are joined in this order, and pages come last, so that each can override those before it. */
const groups = [
  { name: 'shell', tags: ['$initial' as const] },
  { name: 'shared', minShareCount: 2 },
];

/** Asset URLs are relative and nothing is inlined, so the viewer runs under any path prefix and a strict CSP. */
const served: UserConfig = {
  base: './',
  build: {
    target,
    assetsInlineLimit: 0,
    license: { fileName: 'THIRD-PARTY-NOTICES.md' },
    // Dozens of small files take longer to fetch than a few larger ones.
    cssCodeSplit: false,
    rolldownOptions: { output: { codeSplitting: { groups } } },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:4318' } },
};

/** The replay alone, as one script and one style sheet for the self-contained HTML export. */
const offline: UserConfig = {
  publicDir: false,
  build: {
    target,
    outDir: 'dist/offline',
    lib: {
      entry: 'src/offline.tsx',
      formats: ['iife'],
      name: 'navlog',
      fileName: () => 'replay.js',
      cssFileName: 'replay',
    },
  },
};

export default defineConfig(({ mode }) => ({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  // The table of dimensions reads the SDK's conventions, which need no build of their own this way.
  resolve: { conditions: ['navlog-source', ...defaultClientConditions] },
  ...(mode === 'offline' ? offline : served),
}));
