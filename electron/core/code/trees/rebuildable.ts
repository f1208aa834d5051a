import { namesIn } from '#shared/commands/options.ts';
import { anyOf } from './names.ts';

/** What a tool installs or caches, and nobody writes by hand. A project with no repository is read without them. */
export const caches =
  namesIn(`node_modules bower_components __pycache__ *.pyc .venv venv .tox .nox .mypy_cache
  .pytest_cache .ruff_cache .hypothesis *.egg-info .gradle .dart_tool .next .nuxt .svelte-kit .astro .angular .turbo
  .parcel-cache .vite .cache .eslintcache *.tsbuildinfo .nyc_output .DS_Store Thumbs.db`);

/** What a build or a test leaves. A project may use these names for its source, so they count only where git ignores them. */
const outputs =
  namesIn(`dist dist-* build _build cmake-build-* out .output target bin obj lib release Debug Release
  DerivedData Pods deps vendor .terraform .pnpm-store .build generated gen _site .docusaurus .expo storybook-static
  coverage htmlcov .coverage lcov.info test-results playwright-report log logs *.log tmp .tmp temp *.tmp cache *.pid
  *.o *.a *.so *.dll *.exe *.class *.map *.tgz *.whl *.swp *~ package-lock.json yarn.lock pnpm-lock.yaml Cargo.lock`);

const isCacheName = anyOf(caches);
const isOutputName = anyOf(outputs);

export const isCache = (path: string): boolean => path.split('/').some((name) => isCacheName(name));

/** Whether an ignored file can be made again by installing or building. */
export const isRebuildable = (path: string): boolean =>
  isCache(path) || path.split('/').some((name) => isOutputName(name));
